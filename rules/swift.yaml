pack: swift
reason: Build steps and passing tests of SwiftPM, xcodebuild and XCTest.
commands: [swift build, swift test, swift run, xcodebuild]
detect:
  - 'Test Suite ''All tests'' started at '
  - '** BUILD SUCCEEDED **'
  - '** BUILD FAILED **'
rules:
  - id: progress
    action: drop
    match: '^(\[\d+/\d+\] (Compiling|Emitting|Write|Linking|Planning|Applying|Wrapping) |(Fetch(ing|ed)|Computing version for|Creating working copy for) https?://|Building for \w+\.\.\.$)'
    reason: A step that fails says so.
    samples:
      drop: ['[12/40] Compiling Shop Cart.swift']
      keep: ['Sources/Shop/Cart.swift:4:9: error: cannot find ''rate'' in scope']
  - id: steps
    action: drop
    match: '^[A-Z][A-Za-z\\ ]+ .*\(in target ''[^'']+'' from project ''[^'']+''\)$|^    (cd /|export \w+\\?=|builtin-\w|write-file /|/Applications/Xcode\S*/|/usr/bin/(touch|codesign) |/bin/(mkdir|ln) )'
    reason: xcodebuild prints each step's whole command, and lists the failed ones again at the end.
    samples:
      drop:
        - 'CompileSwift normal arm64 Cart.swift (in target ''Shop'' from project ''Shop'')'
        - '    cd /Users/dev/shop'
      keep: ["\tCompileSwift normal arm64 Cart.swift (in target 'Shop' from project 'Shop')"]
  - id: passed
    action: drop
    match: '^Test ([Cc]ase|[Ss]uite) ''.*'' (started|passed)\b|^(◇ (Test|Suite) .* started\.|✔ (Test|Suite) .* passed after )'
    reason: The counts cover the tests that did not fail.
    samples:
      drop: ['Test Case ''-[CartTests test_adds]'' passed (0.001 seconds).']
      keep: ['Test Case ''-[CartTests test_total]'' failed (0.004 seconds).']
  - id: selector
    action: harmless
    match: '(^|[\s\[])-?(\w+:)+error:(\w+:)*($|\])'
    reason: An Objective-C selector often ends in error, and is no error.
    samples:
      drop: ['  creates with -fetch:success:error:']
      keep: ['Cart.swift:4:9: error: cannot find ''rate'' in scope']
  - id: result
    action: summary
    match: '^(\*\* [A-Z ]+ (SUCCEEDED|FAILED) \*\*|\s*Executed \d+ tests?, with |Build complete!|[✔✘] Test run with )'
    reason: The status and the counts.
    samples:
      keep: ['** TEST SUCCEEDED **']
      drop: ['Building for debugging...']
