pack: gradle
reason: Task lines and stock advice of Gradle.
family: build
commands: [gradle]
detect:
  - '> Task :'
  - ' actionable task'
  - '* What went wrong:'
rules:
  - id: task
    action: drop
    match: '^> (Task|Configure project) :\S*( (UP-TO-DATE|NO-SOURCE|SKIPPED|FROM-CACHE))?$'
    reason: A task that went well.
    samples:
      drop: ['> Task :app:compileJava UP-TO-DATE']
      keep: ['> Task :app:test FAILED']
  - id: passed
    action: drop
    match: '^\S.* > .* (PASSED|SKIPPED|STARTED)$'
    reason: Only failing tests need a name.
    samples:
      drop: ['CartTest > rejectsError() PASSED']
      keep: ['CartTest > appliesDiscount() FAILED']
  - id: advice
    action: drop
    match: '^(\* Try:|> (Run with --|Get more help at )|Starting a Gradle Daemon|To honour the JVM settings|Daemon will be stopped|You can use ''--warning-mode all''|For more on this, please refer|Consider enabling configuration cache|\[Incubating\] Problems report|<[=-]{13}> \d+%)'
    reason: The same advice follows every build.
    samples:
      drop: ['> Run with --stacktrace option to get the stack trace.']
      keep: ['> Compilation failed; see the compiler output below.']
  - id: failure
    action: error
    match: '^\* (What went wrong|Where):'
    until: '^(\* |BUILD FAILED)'
    reason: The causes that follow are not indented.
    samples:
      keep: ['* What went wrong:']
      drop: ['* Try:']
  - id: kotlin
    action: error
    match: '^e: \S'
    reason: Kotlin marks errors with a single letter.
    samples:
      keep: ['e: file:///home/dev/shop/Cart.kt:7:16 Unresolved reference: total']
      drop: ['w: file:///home/dev/shop/Cart.kt:3:9 Variable ''tax'' is never used']
  - id: result
    action: summary
    match: '^(BUILD (SUCCESSFUL|FAILED)|\d+ tests? completed, )'
    reason: The outcome and the counts.
    samples:
      keep: ['BUILD SUCCESSFUL in 4s']
      drop: ['3 actionable tasks: 3 executed']
