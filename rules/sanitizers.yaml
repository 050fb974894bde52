pack: sanitizers
reason: The place and summary in a sanitizer's report. The gcc pack marks the report itself.
detect:
  - 'ERROR: AddressSanitizer'
  - 'ERROR: LeakSanitizer'
  - 'WARNING: ThreadSanitizer'
  - 'WARNING: MemorySanitizer'
  - ': runtime error: '
rules:
  - id: place
    action: keep
    match: '^0x[0-9a-f]+ is located \d+ bytes |^  Location is (global|heap block|stack) '
    reason: It says how far outside which object the access fell.
    samples:
      keep: ['0x602000000018 is located 0 bytes to the right of 8-byte region [0x602000000010,0x602000000018)']
      drop: ['  0x0c047fff7fb0: 00 00']
  - id: result
    action: summary
    match: '^SUMMARY: \w+Sanitizer: '
    reason: The kind of fault and its place.
    samples:
      keep: ['SUMMARY: AddressSanitizer: heap-buffer-overflow a.c:3 in last']
      drop: ['ThreadSanitizer: reported 1 warnings']
