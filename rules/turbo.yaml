pack: turbo
reason: What Turborepo says about its cache.
commands: [turbo]
detect:
  - '• Packages in scope: '
rules:
  - id: cache
    action: drop
    match: '^(\S+: )?cache (miss, executing|hit, (replaying|suppressing) logs|bypass, force executing) [0-9a-f]+|^ *• (Remote caching |turbo \d)'
    reason: The last lines count the cached tasks.
    samples:
      drop: ['courier:build: cache miss, executing 5bfcfc5e7b1df7bb']
      keep: ['courier:build: built 4 files']
  - id: result
    action: summary
    match: '^( Tasks|Cached|Failed): +\S'
    reason: The counts, and the tasks that failed.
    samples:
      keep:
        - ' Tasks:    5 successful, 6 total'
        - 'Failed:    refund#build'
      drop: ['  Time:    170ms ']
