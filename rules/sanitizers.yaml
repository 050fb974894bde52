pack: sanitizers
reason: Reports of the address, leak, memory, thread and undefined-behaviour sanitizers.
detect:
  - 'ERROR: AddressSanitizer'
  - 'ERROR: LeakSanitizer'
  - 'WARNING: ThreadSanitizer'
  - 'WARNING: MemorySanitizer'
  - ': runtime error: '
rules:
  - id: report
    action: error
    match: '^(==\d+== ?)?(ERROR|WARNING): \w+Sanitizer: '
    until: '^SUMMARY: '
    reason: A report runs to its summary, through every stack.
    samples:
      keep:
        - '==12155==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x602000000018'
        - 'WARNING: ThreadSanitizer: data race (pid=12167)'
      drop: ['SUMMARY: AddressSanitizer: 8 byte(s) leaked in 1 allocation(s).']
  - id: place
    action: keep
    match: '^0x[0-9a-f]+ is located \d+ bytes |^  Location is (global|heap block|stack) '
    reason: It says how far outside which object the access fell.
    samples:
      keep: ['0x602000000018 is located 0 bytes to the right of 8-byte region [0x602000000010,0x602000000018)']
      drop: ['  0x0c047fff7fb0: 00 00']
  - id: frame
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
  - id: result
    action: summary
    match: '^SUMMARY: \w+Sanitizer: '
    reason: The kind of fault and its place.
    samples:
      keep: ['SUMMARY: AddressSanitizer: heap-buffer-overflow a.c:3 in last']
      drop: ['ThreadSanitizer: reported 1 warnings']
