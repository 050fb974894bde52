pack: bazel
reason: Progress and passing targets of Bazel.
commands: [bazel build, bazel test, bazel run, bazel coverage]
detect:
  - 'INFO: Analyzed target '
  - 'INFO: Build completed successfully, '
rules:
  - id: progress
    action: drop
    match: '^((Loading|Analyzing|Computing main repo mapping):|\[[\d,]+ / [\d,]+\] |    (currently loading: |Fetching \S)|INFO: (Invocation ID|Elapsed time|Analyzed|Found \d+|\d+ process(es)?:|Reading |Options provided)|Starting local Bazel server|Use --(verbose_failures|sandbox_debug) )'
    reason: A step that fails says so.
    samples:
      drop:
        - '[12 / 40] Compiling shop/cart.cc; 2s linux-sandbox'
        - 'Analyzing: 13 targets (4 packages loaded)'
      keep: ['Target //shop:cart failed to build']
  - id: passed
    action: drop
    match: '^@?@?\S*//\S+ +(\(cached\) )?(PASSED in [\d.]+s|NO STATUS|SKIPPED)$'
    reason: The counts cover the tests that did not fail.
    samples:
      drop: ['//shop:cart_test          (cached) PASSED in 0.1s']
      keep: ['//shop:rate_test          FAILED in 0.2s']
  - id: result
    action: summary
    match: '^(INFO: Build completed|(ERROR|FAILED): Build did NOT complete|Executed \d+ out of \d+ tests?)'
    reason: The status and the counts.
    samples:
      keep: ['Executed 2 out of 13 tests: 12 tests pass and 1 fails locally.']
      drop: ['INFO: Elapsed time: 4.1s']
