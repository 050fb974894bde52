pack: core
reason: The general signals, for any tool. They prune nothing themselves. The first rule that matches a line decides.
commands: ["*"]
rules:
  - id: step-failed
    action: exit
    match: '^##\[error\]|^(?:The command ".*)?" (?:failed and )?exited with [1-9]|^The command ".*" failed \d+ times|^ERROR: Job failed: |^Exited with code exit status [1-9]|^No output has been received in the last|^The job exceeded the maximum'
    reason: A CI service says that a step failed, and may go on to print much that no longer matters. Of several in one step, the last ends it.
    samples:
      keep: ["##[error]Process completed with exit code 1.", 'The command "make check" exited with 2.', 'The command "make" failed 3 times.']
      drop: ['The command "make check" exited with 0.']
  - id: step
    action: step
    match: '^##\[group\]Run |^Post job cleanup'
    reason: Errors in a step that went on to succeed are rarely the cause.
    samples:
      keep: ["##[group]Run npm test"]
      drop: ["Run the tests again"]
  - id: step-passed
    action: step
    match: '^(?:The command ".*)?" exited with 0\.|^\[Pipeline\] stage'
    reason: What came before this line is over, and did not fail the job.
    samples:
      keep: ['The command "make check" exited with 0.']
      drop: ['The command "make check" exited with 2.']
  - id: echoed-command
    action: step
    match: '^\$ \S'
    reason: Where a service does not mark its steps, each command that it echoes starts one.
    samples:
      keep: ["$ make check"]
      drop: ["$HOME is not set"]
  - id: message-label
    action: label
    match: '^(?:npm error|npm ERR!|gyp ERR!)'
    reason: These stand before every line of one message, so the lines are not separate errors.
    samples:
      keep: ["npm error code ERESOLVE"]
      drop: ["error: no such file"]
  - id: job-name
    action: keep
    match: '^Complete job name: '
    reason: Says which of a workflow's jobs this log is.
    samples:
      keep: ["Complete job name: lint"]
      drop: ["Set up job"]
  - id: rest-elsewhere
    action: summary
    match: '(?i)\b(?:full|complete) output (?:is |was )?(?:saved|written) (?:to|at|in)\b'
    reason: The output was cut before it reached us, and this says where the rest is.
    samples:
      keep: ["Output too large (40KB). Full output saved to: /tmp/out.txt"]
      drop: ["Writing output"]
  - id: passing-test
    action: harmless
    match: '^\s*(?:[✓✔√] |ok \d+ |--- PASS: |=== (?:RUN|PAUSE|CONT|NAME) |PASS(?:ED)?:? |\[ +(?:OK|RUN) +\] |\(pass\) |# Subtest: |(?:\[gw\d+\] )?(?:\[ *\d+%\] )?(?:PASSED|SKIPPED|XFAIL) )|(?:(?:\.\.\. ?|  )(?:ok|passed)|[\s.][\[|]? ?PASS(?:ED)? ?[\]|]?)$|::\S.* (?:PASSED|SKIPPED|XFAIL)\b[^:]*$'
    reason: Tests of error handling have error words in their names.
    samples:
      drop: ["  ✓ throws TypeError: bad input", "tests/test_a.py::test_error[FAILED] PASSED [ 10%]"]
      keep: ["  ✕ throws on bad input"]
  - id: ruler
    action: harmless
    match: '^\s*(?:[-=_*─━―⎯┈] ?){20,}$'
    reason: A ruled line says no more than a blank one, so the ranker omits it.
    samples:
      drop: ["------------------------------", "_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _"]
      keep: ["----- Captured stdout call -----"]
  - id: source-code
    action: harmless
    match: '^[\s\d|+>-]*(?:except|class|catch|rescue) [\w.(), ]+:$'
    reason: An excerpt of source code names exceptions without raising one.
    samples:
      drop: ["74 |     except OSError:"]
      keep: ["OSError: disk full"]
  - id: library-frame
    action: library
    match: '^\s*(?:at .*(?:node_modules[/\\]|\(node:|node:internal|\(internal/|\(<anonymous>\))|at (?:java|javax|jdk|sun|scala|kotlin|org\.(?:junit|gradle|apache\.maven|springframework|testng))[./]|File ".*(?:-packages[/\\]|/lib/python[\d.]+/|<frozen )|(?:from |# )?\S*/(?:gems|lib/ruby)/\S+:\d+:in |at /rustc/|\S*/(?:go[\d.]*/src|pkg/mod)/\S+\.go:\d+)'
    reason: The cause is nearly always in the project's own frames.
    samples:
      drop: ["    at run (/app/node_modules/runner/index.js:10:5)", '  File "/usr/lib/python3.11/runpy.py", line 88, in _run_code']
      keep: ["    at total (/app/src/cart.js:10:5)"]
  - id: raised-warning
    action: error
    match: '^E {2,}\S'
    reason: Test runners mark the lines of a failure with an E, also when a warning was raised as an error.
    samples:
      keep: ["E   DeprecationWarning: use parse()"]
      drop: ["DeprecationWarning: use parse()"]
  - id: warning-label
    action: warning
    match: '^\W*(?i:warn(?:ing)?)\b|\S(?::\d+|\)):? +(?i:warning)\b|\b[A-Z]\w*Warning: |^(?:\S+ +){1,4}[\[<]?(?:WARN|WARNING)\b|^\w+ warn |\blevel"?[=:] ?"?warn|^\W*DEPRECAT|^##\[warning\]|警告[:：]'
    reason: The tool itself calls the line a warning, whatever words follow.
    samples:
      keep: ["src/a.c:3:1: warning: unused variable 'error'", "npm warn deprecated left-pad@1.0.0"]
      drop: ["gcc -Wall -c warnings.c"]
  - id: error-label
    action: error
    match: '(?i:^\W*(?:error|fatal|panic|failure|failed|fail|exception|critical|abort(?:ed|ing)?)(?:$|[\s:!\[\]),])|(?:^|[\s\[(:])(?:error|fatal|panic|failure|fehler|erreur|erro|ошибка)(?: ?\[[\w-]+\]| [A-Z]+\d+)?(?:: |:$|\]))|(?:^|[\s\[(<:|="])(?:ERROR|FATAL|CRITICAL|SEVERE|PANIC|FAIL(?:ED|URES?)?|ERR!)(?:$|[\s\])>:|!,."])|^\w+ error |^E: |\.{3} ?(?:Failed|FAIL|ERROR)$|(?:^\s*|\w:)\d+:\d+ +(?:error|✖) |\b(?:level|severity)"?[=:] ?"?(?:error|fatal)|(?:错误|錯誤|エラー|오류) ?[:：]'
    reason: Most tools label an error as one.
    samples:
      keep: ["src/a.c:3:1: error: expected ';'", "2026-01-02 10:00:00 ERROR lost the database", "error[E0308]: mismatched types"]
      drop: ["Compiling thiserror v1.0.0", "src/error.c"]
  - id: error-letter
    action: error
    match: '\.\w+:\d+:\d+: [EF](?:\d{4})?: '
    reason: Some linters mark an error, among their remarks on style, only by a letter.
    samples:
      keep: ["a.py:20:4: E1101: Module 'os' has no 'x' member", "a.rb:4:3: E: Lint/Syntax: unexpected token"]
      drop: ["a.py:1:0: C0301: Line too long"]
  - id: exception
    action: error
    match: '(?:^|[\s:(\[])(?:[\w$]+(?:\.|::|\\))*(?:[A-Z]\w*)?(?:Error|Exception|Failure)(?: \[\w+\])?(?::(?:\s|$)| in | at )|^\s*(?:\w+\.)*[A-Z]\w+(?:Error|Exception|Interrupt)$|Traceback \(most recent call last\)|\(most recent call first\):$|^\s*Caused by:|panicked at |\([A-Z][\w:]*Error\)$'
    reason: An exception names its type.
    samples:
      keep: ["KeyError: 'port'", "Traceback (most recent call last):", "java.lang.IllegalStateException: closed"]
      drop: ["class ParseError(Exception):"]
  - id: failed-test
    action: error
    match: '^\s*(?:[✗✘✕✖×❌●⨯] |not ok\b|\(fail\) |\d+\) \S)|^_{2,} [^_\s].* _{2,}$|(?i:assertion\b.*\bfailed)|\*\*\*(?: \[|Failed|Exception| No rule)'
    reason: Test runners mark a failure with a cross or a number.
    samples:
      keep: ["  ✕ adds tax (3 ms)", "not ok 7 - adds tax", "  1) Cart adds tax"]
      drop: ["ok 7 - adds tax"]
  - id: crash
    action: error
    match: '(?i:segmentation fault|core dumped|out of memory|command not found|undefined reference to|no space left on device|: permission denied|: no such file or directory|connection refused|bus error|invalid (?:read|write) of size|stack overflow)|\bKilled(?:$|  )|\bSIG(?:SEGV|ABRT|KILL|BUS|ILL|FPE)\b|^CONFLICT \(|^ ! \[(?:remote )?rejected\]'
    reason: The system and the shell report these without a label.
    samples:
      keep: ["bash: pytets: command not found", "Segmentation fault (core dumped)"]
      drop: ["Checking memory"]
  - id: counts
    action: summary
    match: '(?i:\b\d+ (?:tests? |examples?, \d+ |specs?, \d+ |checks? )?(?:passed|passing|failed|failing|failures?|errors?|problems?|offenses?)\b|^\W*(?:tests? run:|ran \d+ tests?|test result:|build (?:succe|fail)))|^OK(?:$| \()|(?i:^\W*(?:successfully|finished|done in|built in|completed in)\b|^\W*(?:added|installed) \d+ |\b\d+ newly installed)'
    reason: The final counts say how much went wrong.
    samples:
      keep: ["3 failed, 40 passed in 1.2s", "Ran 12 tests in 0.1s"]
      drop: ["passed the token on"]
  - id: no-errors
    action: harmless
    match: '(?i)\b(?:errors?|failures?|failed|warnings?)"?(?:=|: ?)(?:0|none|null|false|nil)\b|\b(?:no|without) (?:errors?|failures?|warnings?)\b'
    reason: A count of zero is good news.
    samples:
      drop: ["batch 7 done errors=0"]
      keep: ["batch 7 done errors=2"]
  - id: location
    action: hint
    match: '^\s*(?:--> )?[\w./\\~@-]+\.[A-Za-z]\w*(?::\d+(?::\d+)?(?::|$| )|\(\d+,\d+\):)'
    reason: Linters and compilers point at a place, often without saying "error".
    samples:
      keep: ["src/app.py:10:1: E302 expected 2 blank lines"]
      drop: ["Listening on localhost:8080"]
  - id: difference
    action: hint
    match: '^ +[-+] {2,}\S'
    reason: Test runners show what was expected and what came as an indented diff.
    samples:
      keep: ["  -   total: 90,", "  +   total: 100,"]
      drop: ["  - an item of a list"]
  - id: explanation
    action: hint
    match: '^\s+(?:\w+: .*[{,] )?"?(?:message|reason|detail)"?: [''"]'
    reason: In a printed error or response, this field says what went wrong.
    samples:
      keep: ["    data: { message: 'email is taken' }"]
      drop: ['{"message": "started"}']
  - id: trouble-word
    action: hint
    match: '(?i:(?:^|[\s\[(''"])(?:errors?|errored|fail(?:s|ed|ing|ures?)?|fatal|exceptions?|cannot|can''t|could ?n[o'']t|unable to|not found|no such|denied|refused|rejected|timed out|invalid|illegal|unexpected|expected|undefined|unresolved|unknown|unmet|unsupported|missing|mismatch(?:ed)?|conflicts?|incompatible|corrupt(?:ed)?|crash(?:ed)?|abort(?:ed|ing)?|does ?n[o'']t (?:exist|match)|non-zero|exit(?:(?:ed|ing) with)? (?:code|status):? [1-9]\d*)(?:$|[\s:!,;)\]''"=]|\.(?:\s|$))|[=: ]nan\b)|" 5\d\d |status[=:] ?5\d\d\b|\bE(?:NOENT|ACCES|PERM|CONN[A-Z]+|ADDRINUSE|TIMEDOUT)\b|失败|失敗|错误|无法'
    reason: Words that often mean trouble, and often do not.
    samples:
      keep: ["could not open the cache", "epoch 8 loss=nan"]
      drop: ["Compiling error-chain v0.12.0"]
