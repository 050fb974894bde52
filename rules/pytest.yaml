pack: pytest
reason: Passing tests, progress and the session header of pytest.
family: test
commands: [pytest, py.test]
detect:
  - '= test session starts ='
  - '= short test summary info ='
  - '====== FAILURES ======'
  - '"collectors": [{"nodeid":'
  - '"collectors":[{"nodeid":'
rules:
  - id: header
    action: drop
    match: '^(=+ test session starts =+$|platform \w+ -- Python |(rootdir|cachedir|configfile|testpaths|plugins|asyncio|metadata): |hypothesis profile )'
    reason: The header is the same on every run.
    samples:
      drop:
        - 'platform linux -- Python 3.11.7, pytest-9.2.0, pluggy-1.7.0'
        - 'cachedir: .pytest_cache'
      keep: ['collected 161 items / 2 errors']
  - id: workers
    action: drop
    match: '^(created: \d+/\d+ workers?|\d+ workers? \[\d+ items?\]|scheduling tests via \w+|bringing up nodes\.\.\.)$'
    reason: How xdist shares out the tests does not change their result.
    samples:
      drop: ['created: 2/2 workers']
      keep: ['[gw1] node down: Not properly terminated']
  - id: passed
    action: drop
    match: '^(\S+::\S.* (PASSED|XFAIL( \(.*\))?|SKIPPED( \(.*\))?) *(\[ *[\d%/]+\])?$|(\[gw\d+\] (\[ *\d+%\] )?)?PASSED \S+::|\[gw\d+\] \[ *\d+%\] (SKIPPED|XFAIL) )'
    reason: The final count covers the tests that did not fail.
    samples:
      drop:
        - 'tests/test_cart.py::test_total[3] PASSED                   [ 10%]'
        - '[gw0] [ 12%] PASSED tests/test_cart.py::test_total[3]'
      keep:
        - 'tests/test_cart.py::test_discount FAILED                   [ 20%]'
        - 'tests/test_cart.py::test_purge Fatal Python error: Segmentation fault'
  - id: progress
    action: drop
    match: '^(\S+\.\w+ )?[.sxXFE]+ *\[ *[\d%/]+\]$'
    reason: A finished row of dots is repeated by the count and the failure reports.
    samples:
      drop: ['tests/test_cart.py ....s..F.                                [ 40%]']
      keep: ['tests/test_cart.py ....']
  - id: section
    action: harmless
    match: '^=+ (FAILURES|ERRORS|short test summary info|warnings summary) =+$'
    reason: The lines below a section's title explain themselves.
    samples:
      drop: ['=================== FAILURES ===================']
      keep: ['========= 1 failed, 9 passed in 0.12s =========']
  - id: failure
    action: error
    match: '^_+ (ERROR .+|\[\w+\] .+|[^\s\[]*[^\s_:\[](\[.*\])?) _+$'
    until: '^(_+ \S*[^_ ].* _+|=+ .+ =+|!+ .+ !+)$'
    reason: A report runs from its test's name to the next report or section.
    samples:
      keep:
        - '________________ test_discount ________________'
        - '_________ ERROR collecting tests/test_pay.py _________'
      drop:
        - '_ _ _ _ _ _ _ _ _ _ _ _'
        - '______ coverage: platform linux, python 3.11.7-final-0 ______'
  - id: passes
    action: harmless
    match: '^=+ (PASSES|XFAILURES) =+$'
    until: '^=+ .+ =+$'
    reason: With -rA, tests that did not fail get reports titled like failures.
    samples:
      drop: ['=================== PASSES ===================']
      keep: ['=================== FAILURES ===================']
  - id: cause
    action: error
    match: '^(E {3,}\S|(FAILED|ERROR) \S+\.py(::| - |$))'
    reason: A warning that was raised, and failed a test, is an error.
    samples:
      keep:
        - 'E   DeprecationWarning: load() is going away'
        - 'FAILED tests/test_cart.py::test_load - DeprecationWarning: load() is going away'
      drop: ['  shop/cart.py:9: DeprecationWarning: load() is going away']
  - id: internal
    action: error
    match: '^(INTERNALERROR> Traceback |ImportError while loading conftest )'
    until: '^=+ .+ =+$'
    reason: pytest itself could not run.
    samples:
      keep: ['ImportError while loading conftest ''/home/dev/shop/tests/conftest.py''.']
      drop: ['tests/test_import.py::test_conftest PASSED']
  - id: arguments
    action: hint
    match: '^(self = <[^>]*>, )?[a-z_]\w* = [^<]'
    reason: The values that a frame was called with often show which input failed.
    samples:
      keep:
        - 's = ''false'', idx = 0'
        - 'self = <shop.Decoder object at 0x7f07dfd192d0>, s = ''false'''
      drop:
        - 'self = <shop.Decoder object at 0x7f07dfd192d0>'
        - '    total = price * quantity'
  - id: library-frame
    action: library
    match: '^\S*(site-packages|dist-packages|lib/python[\d.]+)/\S+:\d+: in \S+$'
    reason: The cause is rarely inside an installed package.
    samples:
      drop: ['/usr/lib/python3.11/importlib/__init__.py:126: in import_module']
      keep: ['shop/cart.py:4: in <module>']
  - id: docs-link
    action: drop
    match: '^-- Docs: https://docs\.pytest\.org'
    reason: The link is the same for every warning.
    samples:
      drop: ['-- Docs: https://docs.pytest.org/en/stable/how-to/capture-warnings.html']
      keep: ['  shop/cart.py:9: DeprecationWarning: use total()']
  - id: result
    action: summary
    match: '^(=+ )?(\d+ [a-z ]+(, \d+ [a-z ]+)*|no tests ran) in [\d.]+ ?s|^!+ .+ !+$'
    reason: The counts, and why the run stopped early.
    samples:
      keep:
        - '========= 1 failed, 9 passed in 0.12s ========='
        - '!!!!!!!!!! stopping after 1 failures !!!!!!!!!!'
      drop: ['collected 10 items']
formats:
  - id: json-report
    reason: pytest-json-report holds every passing test; its failures and counts are what matters.
    keys: [exitcode, summary, tests]
    rows:
      - {at: summary, text: '{*}'}
      - {at: collectors, when: {outcome: [failed]}, text: "{outcome}: {nodeid}\n{longrepr}"}
      - at: tests
        when: {outcome: [failed, error]}
        text: "{outcome}: {nodeid}\n{setup.longrepr}\n{call.longrepr}\n{teardown.longrepr}"
    skip: [tests.setup, tests.call, tests.teardown]
quiet:
  - command: pytest
    flags: [--verbosity=-1]
    unless: [-q, -qq, --quiet, -v, -vv, -vvv, --verbose, --verbosity, --co, --collect-only, --fixtures, --version, PYTEST_ADDOPTS]
    reason: Leaves out the header and the file names. Unlike -q, it cannot add to a -q in addopts and hide the final count.
