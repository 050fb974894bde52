pack: gcc
reason: Diagnostics of GCC, Clang and their linkers.
family: build
commands: [gcc, g++, cc, c++, clang, clang++, make, gmake, ninja, cmake]
detect:
  - ': In function ‘'
  - ': In function '''
  - ':   required from here'
  - 'collect2: error: '
  - ' error generated.'
  - ' errors generated.'
rules:
  - id: linker
    action: error
    match: '(: undefined reference to |: multiple definition of |^Undefined symbols for architecture |\bld: cannot find )'
    reason: The linker uses no error word.
    samples:
      keep: ['src/main.c:89: undefined reference to `radio_init''']
      drop: ['/usr/bin/ld: build/main.o: in function `main'':']
  - id: system-header
    action: library
    match: '^(In file included from| +from) /(usr|opt|Library|Applications)/|^/usr/(include|lib)/\S+: +(note: |In |required from )'
    reason: Candidates and include chains inside system headers bury the project's own line.
    samples:
      drop: ['/usr/include/c++/12/bits/stl_pair.h:663:5: note: candidate: ''template<class _T1, class _T2>''']
      keep: ['src/cart.cpp:9:14:   required from here']
  - id: instantiation
    action: keep
    match: '^\S+:\d+:\d+: +(required from here|note: in instantiation of .* requested here)'
    reason: The project's own line behind an error in a template.
    samples:
      keep: ['src/cart.cpp:9:14:   required from here']
      drop: ['src/cart.cpp:9:14: note: declared here']
