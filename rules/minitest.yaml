pack: minitest
reason: Passing tests and timing of Minitest.
family: test
commands: [rails test, rake test]
detect:
  - ' assertions/s.'
rules:
  - id: passed
    action: drop
    match: '^(\S+#\S.* = [\d.]+ s = [.S]|[.SFE]+|# Running:|Finished in [\d.]+s, .* assertions/s\.)$'
    reason: The count and the failure reports repeat it.
    samples:
      drop:
        - 'ShopTest#test_audit_adds = 0.00 s = .'
        - '....F..E'
      keep: ['ShopTest#test_total = 0.00 s = F']
  - id: failure
    action: error
    match: '^( +\d+\) )?(Failure|Error):$'
    until: '^(\d+ runs, |[.SFE]+$|Finished in )'
    reason: A report runs to the next one.
    samples:
      keep: ['  1) Failure:']
      drop: ['Expected: 1084']
  - id: result
    action: summary
    match: '^(\d+ runs, \d+ assertions, |Run options: .*--seed \d)'
    reason: The counts, and the seed that repeats the order.
    samples:
      keep: ['38 runs, 37 assertions, 1 failures, 1 errors, 0 skips']
      drop: ['# Running:']
