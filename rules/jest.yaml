pack: jest
reason: Passing suites, console output and full coverage rows of Jest.
family: test
commands: [jest, react-scripts test]
detect:
  - 'Test Suites: '
  - '"numFailedTestSuites":'
rules:
  - id: passed
    action: drop
    match: '^\s*((PASS|RUNS) +(\S+ +)?\S*[./]\w|[✓√] |○ skipped |✎ todo )'
    reason: The final count covers the tests that did not fail.
    samples:
      drop:
        - 'PASS src/errors.test.js'
        - '    ✓ throws on an empty cart (2 ms)'
      keep: ['    ✕ applies a discount (4 ms)']
  - id: console
    action: drop
    match: '^\s+console\.(log|info|debug)$'
    reason: Only the label of a logged line, which follows it.
    samples:
      drop: ['    console.log']
      keep: ['    console.error']
  - id: console-label
    action: harmless
    match: '^\s+(● Console|console\.(error|warn))$'
    reason: Code under test often logs the errors that it is meant to handle.
    samples:
      drop: ['    console.error']
      keep: ['    TypeError: console.error is not a function']
  - id: suite
    action: error
    match: '^ ?FAIL +\S+( \(.*\))?\s*$'
    until: '^'
    reason: Only the file's name; its tests have reports of their own.
    samples:
      keep: ['FAIL src/cart.test.js']
      drop: ['PASS src/cart.test.js']
  - id: failure
    action: error
    match: '^\s+● (\S+ |[^C\s]|C[^o])'
    until: '^(\s+● |\s*(PASS|FAIL) |Test Suites: |Summary of all failing tests|-+\|)'
    reason: A report has empty lines inside and ends at the next report or suite.
    samples:
      keep:
        - '  ● cart › applies a discount'
        - '  ● Test suite failed to run'
      drop: ['  ● Console']
  - id: trailer
    action: drop
    match: '^(Time: +[\d.]+ m?s|Snapshots: +0 total|Ran all test suites|Determining test suites to run)'
    reason: Printed on every run.
    samples:
      drop: ['Snapshots:   0 total']
      keep: ['Snapshots:   1 failed, 3 passed, 4 total']
  - id: result
    action: summary
    match: '^((Test Suites|Tests): +\d|Snapshots: +[1-9]|No tests found|Jest did not exit)'
    reason: The counts.
    samples:
      keep: ['Tests:       1 failed, 156 passed, 157 total']
      drop: ['Time:        3.517 s']
formats:
  - id: json-report
    reason: The report of Jest and Vitest holds every passing test; its failures and counts are what matters.
    keys: [numFailedTestSuites, testResults]
    rows:
      - text: 'numFailedTests={numFailedTests} numPassedTests={numPassedTests} numFailedTestSuites={numFailedTestSuites}'
      - {at: testResults, when: {status: [failed]}, text: "{status}: {name}\n{message}"}
      # Jest repeats each failure in its file's message; Vitest leaves that message empty.
      - at: testResults.assertionResults
        when: {status: [failed], message: ['']}
        text: "{status}: {fullName}\n{failureMessages}"
    skip: [testResults.assertionResults.failureDetails, coverageMap]
