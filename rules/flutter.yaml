pack: flutter
reason: The line that Flutter and Dart print for each test.
commands: [flutter test, dart test, flutter pub, dart pub]
detect:
  - ': All tests passed!'
  - ': Some tests failed.'
rules:
  - id: progress
    action: drop
    match: '^\d\d:\d\d \+\d+( ~\d+)?( -\d+)?: '
    reason: A test that fails is printed again, with an E.
    samples:
      drop: ['00:00 +1: test/region_test.dart: lists each invoice']
      keep: ['  Expected: ''10.84''']
  - id: newer
    action: fold
    match: '^[+ ] \w+ [\d.+]+ \([\d.+]+ available\)$'
    reason: pub outdated lists them again.
    samples:
      drop: ['  meta 1.11.0 (1.15.0 available)']
      keep: ['> meta 1.15.0 (was 1.11.0)']
  - id: failure
    action: error
    match: '^\d\d:\d\d \+\d+.* \[E\] *$|^══╡ EXCEPTION CAUGHT BY '
    until: '^\d\d:\d\d \+\d+'
    reason: A report runs to the next test's line.
    samples:
      keep: ['00:02 +70 -1: test/basket_test.dart: shows the total [E]']
      drop: ['00:02 +70: test/basket_test.dart: adds an item']
  - id: library-frame
    action: library
    match: '^(#\d+ .*\(|  )(package:(flutter|flutter_test|test_api|matcher|stack_trace)\b|dart:)|^<asynchronous suspension>$'
    reason: The cause is rarely inside the framework.
    samples:
      drop: ['  package:matcher                expect']
      keep: ['  test/basket_test.dart 44:5     main.<fn>']
  - id: result
    action: summary
    match: '^\d\d:\d\d \+\d+.*: (All (other )?tests passed!|Some tests failed\.)'
    reason: The counts.
    samples:
      keep: ['00:05 +140 -1: Some tests failed.']
      drop: ['00:04 +139 -1: test/locale_test.dart: rounds']
