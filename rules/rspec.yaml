pack: rspec
reason: Progress and timing of RSpec.
family: test
commands: [rspec]
detect:
  - ' seconds to load)'
rules:
  - id: progress
    action: drop
    match: '^[.F*]*[.F][.F*]*$'
    reason: The count and the failure reports repeat it.
    samples:
      drop: ['....F..*..']
      keep: ['Failures:']
  - id: listed
    action: harmless
    match: '^ +\S.* \(FAILED - \d+\)$|^(Failures|Failed examples):$|^Pending: \(Failures listed'
    reason: The report below gives the cause.
    samples:
      drop: ['  rounds the total (FAILED - 1)']
      keep: ['     Failure/Error: expect(total).to eq 10.84']
  - id: failure
    action: error
    match: '^  \d+\) \S|^An error occurred (while loading|in a )'
    until: '^(  \d+\) \S|Failures:$|Finished in |Top \d+ slowest |Deprecation Warnings:)'
    reason: A report runs to the next one.
    samples:
      keep: ['  1) Shop rounds the total']
      drop: ['  rounds the total']
  - id: result
    action: summary
    match: '^(\d+ examples?, \d+ failures?|Randomized with seed \d)'
    reason: The counts, and the seed that repeats the order.
    samples:
      keep: ['39 examples, 2 failures, 1 pending']
      drop: ['Finished in 0.05 seconds']
