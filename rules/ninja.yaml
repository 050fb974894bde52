pack: ninja
reason: Ninja's line for each step.
family: build
commands: [ninja, cmake --build, meson compile, meson test, meson install]
detect:
  - 'ninja: build stopped: '
  - 'ninja: Entering directory '
  - '] Building CXX object '
  - '] Building C object '
rules:
  - id: progress
    action: drop
    match: '^\[\d+/\d+\] (Building|Compiling|Generating) '
    reason: A step that began; a failed one is reported.
    samples:
      drop: ['[12/55] Building C object CMakeFiles/shop.dir/src/error.c.o']
      keep: ['FAILED: CMakeFiles/shop.dir/src/cart.c.o']
  - id: result
    action: summary
    match: '^ninja: (build stopped|no work to do)'
    reason: The outcome.
    samples:
      keep: ['ninja: no work to do.']
      drop: ['ninja: Entering directory `build''']
