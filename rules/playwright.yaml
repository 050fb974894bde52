pack: playwright
reason: Passing tests and stock advice of Playwright.
family: test
commands: [playwright test]
detect:
  - ' tests using 1 worker'
  - ' playwright show-report'
  - ' playwright show-trace '
rules:
  - id: passed
    action: drop
    match: '^(  (✓|ok|-) +\d+ \S.* › |\[\d+/\d+\] \S.* › |[·°]+$|To open last HTML report run:$|  \w+ (exec )?playwright show-report$)'
    reason: The counts cover the tests that did not fail.
    samples:
      drop:
        - '  ✓   1 shop.spec.js:2:1 › basket adds (4ms)'
        - '[3/25] shop.spec.js:4:1 › ledger adds'
      keep: ['  ✘  25 shop.spec.js:26:1 › total (8ms)']
  - id: failure
    action: error
    match: '^ +\d+\) \S.* › '
    until: '^ {0,2}\S'
    reason: A report is indented under its test's name.
    samples:
      keep: ['  1) shop.spec.js:26:1 › total ─────────']
      drop: ['    shop.spec.js:26:1 › total ─────────']
  - id: result
    action: summary
    match: '^  \d+ (passed|failed|flaky|skipped|interrupted|did not run)\b'
    reason: The counts.
    samples:
      keep: ['  24 passed (763ms)']
      drop: ['Running 25 tests using 1 worker']
