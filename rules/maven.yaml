pack: maven
reason: Downloads, plugin banners and stock advice of Maven.
family: build
commands: [mvn]
detect:
  - '[INFO] Scanning for projects...'
  - '[INFO] BUILD SUCCESS'
  - '[INFO] BUILD FAILURE'
  - '[ERROR] Failed to execute goal '
rules:
  - id: download
    action: drop
    match: '^(\[INFO\] )?(Download(ing|ed)( from [\w.-]+)?: |Progress \(\d+\): )'
    reason: A download that went well.
    samples:
      drop: ['[INFO] Downloading from central: https://repo.example.com/com/google/errorprone/error_prone/2.1/error_prone-2.1.pom']
      keep: ['[ERROR] Failed to execute goal on project shop: Could not resolve dependencies']
  - id: banner
    action: drop
    match: '^\[INFO\] *($|-{3}|T E S T S|Results:|Scanning for projects|Total time: |Finished at: |Running [\w.$]+$|(Copying|Compiling) \d+ |skip non existing |Using .* (encoding|provider) |Changes detected |Nothing to compile )'
    reason: Printed for every plugin of every module.
    samples:
      drop: ['[INFO] --- maven-compiler-plugin:3.10.1:compile (default-compile) @ shop ---']
      keep: ['[INFO] BUILD FAILURE']
  - id: passed
    action: drop
    match: '^(\[(INFO|WARNING)\] )?(Tests run: \d+, Failures: 0, Errors: 0, .*Time elapsed|.* \.+ ?(SUCCESS \[.*\]|SKIPPED)$)'
    reason: The totals cover the classes and modules that did not fail.
    samples:
      drop: ['[INFO] Tests run: 12, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.04 s - in shop.CartTest']
      keep: ['[INFO] Tests run: 40, Failures: 0, Errors: 0, Skipped: 0']
  - id: advice
    action: harmless
    match: '^\[ERROR\] *($|-> \[Help \d\]|\[Help \d\] |To see the full stack trace|Re-run Maven using|For more information about the errors|Please refer to |After correcting the problems)'
    reason: The same advice follows every failure.
    samples:
      drop: ['[ERROR] Re-run Maven using the -X switch to enable full debug logging.']
      keep: ['[ERROR] /home/dev/shop/src/main/java/shop/Cart.java:[7,16] cannot find symbol']
  - id: failure
    action: error
    match: '<<< (FAILURE|ERROR)!$'
    until: '^(\[(INFO|ERROR|WARNING)\]|$)'
    reason: The exception that follows is not indented.
    samples:
      keep: ['[ERROR] shop.CartTest.appliesDiscount  Time elapsed: 0.01 s  <<< FAILURE!']
      drop: ['[INFO] Running shop.CartTest']
  - id: result
    action: summary
    match: '^(\[\w+\] )?(BUILD (SUCCESS|FAILURE)$|Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+$)'
    reason: The outcome and the totals.
    samples:
      keep: ['[INFO] BUILD SUCCESS']
      drop: ['[INFO] Building shop 1.0']
