pack: mix
reason: Progress of Mix and ExUnit.
commands: [mix test, mix compile, mix deps.get, mix deps.compile]
detect:
  - 's sync)'
  - 'Running ExUnit with seed: '
rules:
  - id: progress
    action: drop
    match: '^(Compiling \d+ files? \(\.\w+\)$|Generated \w+ app$|\* (Getting|Updating) \w+ \(Hex package\)|\.[.*]*$|  \* (test|doctest|property) .*\[L#\d+\]$|Finished in [\d.]+ seconds)'
    reason: The count and the failure reports repeat it.
    samples:
      drop:
        - 'Compiling 2 files (.ex)'
        - '  * test audit removes (0.00ms) [L#31]'
      keep: ['  1) test total (ShopTest)']
  - id: failure
    action: error
    match: '^ +\d+\) (test|doctest|property|\S+: failure on setup_all)'
    until: '^ {0,3}\S'
    reason: A report is indented under its test's name.
    samples:
      keep: ['  1) test total (ShopTest)']
      drop: ['  * test total [L#39]']
  - id: raised
    action: error
    match: '^(\*\* \([\w.]+\) |== Compilation error in file )'
    reason: Elixir marks an exception with two stars.
    samples:
      keep: ['** (CompileError) lib/rate.ex:2: undefined function tariff/1']
      drop: ['Generated shop app']
  - id: result
    action: summary
    match: '^((\d+ \w+, )+\d+ failures?|Randomized with seed \d|Running ExUnit with seed: )'
    reason: The counts, and the seed that repeats the order.
    samples:
      keep: ['38 tests, 2 failures']
      drop: ['Compiling 1 file (.ex)']
