pack: meson
reason: Checks and passing tests of Meson.
family: build
commands: [meson]
detect:
  - 'The Meson build system'
rules:
  - id: found
    action: drop
    match: '^((Has header|Header|Checking (for|if|whether)|Compiler for \S+ supports|Library|Program) .*: YES\b|The Meson build system$|(Source|Build) dir: |Build type: |Host machine cpu|Configuring \S+ using configuration$|Found (ninja|pkg-config|CMake)\b)'
    reason: A check that passed explains no failure. Dependencies and their versions stay.
    samples:
      drop: ['Has header "fcntl.h" : YES ']
      keep:
        - 'Has header "sys/event.h" : NO '
        - 'Run-time dependency zlib found: YES 1.2.13'
  - id: passed
    action: drop
    match: '^ *\d+/\d+ \S.* (OK|SKIP|EXPECTEDFAIL) +[\d.]+s'
    reason: The counts cover the tests that did not fail.
    samples:
      drop: [' 2/13 shop:basket   OK              0.00s']
      keep: [' 1/13 shop:rounding FAIL            0.00s   exit status 1']
  - id: result
    action: summary
    match: '^((Ok|Fail|Timeout|Unexpected Pass): +[1-9]|Build targets in project: )'
    reason: The counts.
    samples:
      keep: ['Fail:              1   ']
      drop: ['Skipped:           0']
