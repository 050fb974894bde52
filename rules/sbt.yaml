pack: sbt
reason: Loading, downloads and stock lines of sbt.
family: build
commands: [sbt]
detect:
  - '[info] welcome to sbt '
rules:
  - id: progress
    action: drop
    match: '^\[info\] (welcome to sbt |loading (settings|project definition|global plugins) |set current project to |compiling \d+ \w+ sources? |done compiling$|[Ff]etch(ing|ed) artifacts of|[Rr]esolv(ing|ed) |Updating\b|Run completed in |$)'
    reason: A step that fails says so.
    samples:
      drop: ['[info] loading project definition from /home/dev/shop/project']
      keep: ['[info] - should round the total *** FAILED ***']
  - id: failure
    action: error
    match: '^\[info\] +- .* \*\*\* FAILED \*\*\*'
    until: '^(\[info\] (\S|$)|\[(error|warn|success)\])'
    reason: ScalaTest gives the cause on the indented lines below, also marked as info.
    samples:
      keep: ['[info] - should round the total *** FAILED ***']
      drop: ['[info] - should add an item']
  - id: library-frame
    action: library
    match: '^\[(error|info)\]\s+at (sbt|scala|java|jdk|org\.scalatest)[./]'
    reason: The cause is rarely inside sbt or the runtime.
    samples:
      drop: ["[error] \tat sbt.Execute.work(Execute.scala:292)"]
      keep: ['[info]   at shop.Cart.total(Cart.scala:12)']
  - id: result
    action: summary
    match: '^\[(info|error|success)\] (Tests: succeeded |(Passed|Failed): Total |Total time: |All tests passed)'
    reason: The status and the counts.
    samples:
      keep: ['[info] Tests: succeeded 41, failed 1, canceled 0, ignored 0, pending 0']
      drop: ['[info] done compiling']
