pack: phpunit
reason: Progress and timing of PHPUnit.
family: test
commands: [phpunit, paratest]
detect:
  - ' by Sebastian Bergmann and contributors.'
rules:
  - id: progress
    action: drop
    match: '^([.FEWSIRDN]+ +\d+ / \d+ \( *\d+%\)|Time: [\d:.]+( \w+)?, Memory: .*|Runtime: +PHP .*|--)$'
    reason: The count and the failure reports repeat it.
    samples:
      drop: ['.......FE          702 / 702 (100%)']
      keep: ['Tests: 702, Assertions: 701, Errors: 1, Failures: 1.']
  - id: section
    action: harmless
    match: '^(There (was|were) \d+ (error|failure)s?:|(ERRORS|FAILURES)!)$'
    reason: The lines below explain themselves.
    samples:
      drop: ['There was 1 failure:']
      keep: ['Failed asserting that two arrays are identical.']
  - id: failure
    action: error
    match: '^\d+\) [\w\\]+::\w'
    until: '^(\d+\) \S|--$|(ERRORS|FAILURES|WARNINGS)!$|OK, but )'
    reason: A report runs to the next one.
    samples:
      keep: ['1) ShopTest::testTotal']
      drop: ['There was 1 failure:']
  - id: result
    action: summary
    match: '^(Tests: \d+, Assertions: |OK \(\d+ tests?, )'
    reason: The counts.
    samples:
      keep: ['OK (702 tests, 702 assertions)']
      drop: ['Time: 00:00.017, Memory: 6.00 MB']
