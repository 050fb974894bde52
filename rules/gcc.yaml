pack: gcc
reason: Diagnostics of GCC, Clang, their linkers and sanitizers.
family: build
commands: [gcc, g++, cc, c++, clang, clang++, make, gmake, ninja, cmake]
detect:
  - ': In function ‘'
  - ': In function '''
  - ':   required from here'
  - 'collect2: error: '
  - ' error generated.'
  - ' errors generated.'
  - 'ERROR: AddressSanitizer'
  - 'ERROR: LeakSanitizer'
  - 'WARNING: ThreadSanitizer'
  - 'WARNING: MemorySanitizer'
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
    match: '^([^/]|/[^u]|/u[^s])\S*:\d+:\d+: +(required from here|note: in instantiation of .* requested here)'
    reason: The project's own line behind an error in a template.
    samples:
      keep: ['src/cart.cpp:9:14:   required from here']
      drop: ['src/cart.cpp:9:14: note: declared here', '/usr/include/c++/12/map:9:14:   required from here']
  - id: sanitizer
    action: error
    match: '^(==\d+== ?)?(ERROR|WARNING): \w+Sanitizer: '
    until: '^SUMMARY: '
    reason: A report runs to its summary, through every stack.
    samples:
      keep:
        - '==12155==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x602000000018'
        - 'WARNING: ThreadSanitizer: data race (pid=12167)'
      drop: ['SUMMARY: AddressSanitizer: 8 byte(s) leaked in 1 allocation(s).']
  - id: sanitizer-frame
    action: library
    match: '^\s+#\d+ (0x\w+ +)?((in )?(__libc_start|_start |__interceptor_|start_thread )|\(/(usr/)?lib|.*/libsanitizer/)'
    reason: The runtime's own frames are the same in every report.
    samples:
      drop: ['    #2 0x7fb5430e2249 in __libc_start_call_main ../sysdeps/nptl/libc_start_call_main.h:58']
      keep: ['    #0 0x55aa2320c1c9 in last /home/dev/shop/a.c:3']
  - id: shadow-map
    action: drop
    match: '^(Shadow byte|(  |=>)0x[0-9a-f]+:[ \[][0-9a-f]{2}[ \]]|  [A-Z][A-Za-z ]+: +([0-9a-f]{2} ?)+$|==\d+==ABORTING$)'
    reason: The report has already said what the map shows.
    samples:
      drop:
        - '=>0x0c047fff8000: fa fa 00[fa]fa fa fa fa'
        - '  Heap left redzone:       fa'
      keep: ['READ of size 1 at 0x602000000018 thread T0']
