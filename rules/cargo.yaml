pack: cargo
reason: Progress, passing tests and stock advice of Cargo and rustc.
commands: [cargo build, cargo check, cargo clippy, cargo test, cargo nextest, cargo run, cargo install, cargo doc, cargo bench, rustc]
detect:
  - 'test result: ok. '
  - 'test result: FAILED. '
  - 'error: could not compile `'
  - '] target(s) in '
  - '{"reason":"compiler-'
rules:
  - id: progress
    action: drop
    match: '^ +((Compiling|Checking|Downloaded|Downloading|Fresh|Documenting|Adding) \S+ v\d|Downloading crates |Downloaded \d+ crates|Updating \S+ index|Locking \d+ packages?|Building \[|Blocking waiting for file lock)'
    reason: An error names its crate again.
    samples:
      drop: ['   Compiling thiserror v2.0.12']
      keep: ['error: could not compile `shop` (lib) due to 1 previous error']
  - id: passed
    action: drop
    match: '^(test .+ \.\.\. (ok|ignored(, .*)?)$|running \d+ tests?$| +(Running (unittests )?\S+\.rs \(|Doc-tests \w+$)|[.i]+ \d+/\d+$| +PASS \[ *[\d.]+s\] )'
    reason: The final count covers the tests that did not fail.
    samples:
      drop: ['test cart::rejects_error ... ok']
      keep: ['test cart::applies_discount ... FAILED']
  - id: empty-result
    action: drop
    match: '^test result: ok\. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out'
    reason: A target without tests has no result.
    samples:
      drop: ['test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s']
      keep: ['test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 12 filtered out; finished in 0.00s']
  - id: advice
    action: drop
    match: '^(note: (run with `RUST_BACKTRACE=|Some details are omitted)|For more information about (this|an) error, try|Some errors have detailed explanations|failures:$)'
    reason: The same advice follows every failure.
    samples:
      drop: ['For more information about this error, try `rustc --explain E0308`.']
      keep: ['note: function defined here']
  - id: diagnostic
    action: error
    match: '^error(\[E\d+\])?: '
    until: '^($|error(\[E\d+\])?: |warning: )'
    reason: Source excerpts and notes are not indented; an empty line ends them.
    samples:
      keep: ['error[E0308]: mismatched types']
      drop: ['warning: unused variable: `error`']
  - id: verdict
    action: keep
    match: '^error: (could not compile .* due to \d+ previous error|aborting due to \d+ previous error)'
    reason: This counts the errors above it, and is not one more.
    samples:
      keep: ['error: could not compile `shop` (lib) due to 2 previous errors']
      drop: ['error: linking with `cc` failed: exit status: 1']
  - id: failure
    action: error
    match: '^---- .+ stdout ----$'
    until: '^(---- .+ stdout ----|failures:)$'
    reason: A failing test's output runs to the next test's.
    samples:
      keep: ['---- cart::applies_discount stdout ----']
      drop: ['test cart::applies_discount ... FAILED']
  - id: library-frame
    action: library
    match: '^\s+(\d+: +(0x\w+ - )?<?(fn\(\) -> )?(core|std|alloc|test|__rustc|rust_begin_unwind)\b|at (/rustc/|\S*/\.cargo/registry/|\S*/rustlib/src/))'
    reason: The cause is rarely inside the standard library or a downloaded crate.
    samples:
      drop: ['   1: core::panicking::panic_fmt']
      keep: ['   3: shop::cart::total']
  - id: result
    action: summary
    match: '^(test result: (FAILED|ok\. ([1-9]|.* [1-9]\d* (ignored|filtered)))| +(Finished|Summary|Installed) \S|warning: `\S+` \(.*\) generated \d+ warning)'
    reason: The outcome and the counts.
    samples:
      keep:
        - 'test result: ok. 88 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.03s'
        - '    Finished `dev` profile [unoptimized + debuginfo] target(s) in 4.05s'
      drop: ['running 88 tests']
formats:
  - id: message-json
    reason: The rendered field holds a diagnostic as rustc prints it; artifacts and spans add nothing.
    keys: [reason, package_id]
    rows:
      - {text: '{message.rendered}'}
    skip: [message]
  - id: finished-json
    reason: The last message says whether the build succeeded.
    keys: [reason, success]
    rows:
      - {text: '{reason} success={success}'}
quiet:
  - command: cargo build
    flags: [--quiet]
    unless: &asked [-q, --quiet, -v, -vv, --verbose, --message-format]
    reason: No line for each crate; errors and warnings stay.
  - command: cargo check
    flags: [--quiet]
    unless: *asked
    reason: No line for each crate; errors and warnings stay.
  - command: cargo test
    flags: [--quiet]
    unless: *asked
    reason: A dot for each test; failure reports stay.
