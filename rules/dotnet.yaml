pack: dotnet
reason: Progress and passing tests of the .NET SDK and MSBuild.
commands: [dotnet build, dotnet test, dotnet run, dotnet restore, dotnet publish, dotnet pack, dotnet msbuild, msbuild]
detect:
  - 'Determining projects to restore...'
rules:
  - id: progress
    action: drop
    match: '^ *(Determining projects to restore\.\.\.|All projects are up-to-date for restore\.|Restored \S.*proj \(in |Time Elapsed [\d:.]+$|MSBuild version |(VSTest|Microsoft \(R\) .*) [vV]ersion |Starting test execution, please wait|A total of \d+ test files matched )'
    reason: A step that fails says so.
    samples:
      drop: ['  Restored /home/dev/shop/Shop.csproj (in 35 ms).']
      keep: ['  Shop -> /home/dev/shop/bin/Debug/net10.0/Shop.dll']
  - id: targets
    action: drop
    match: '^ *([\d:]+>)?(Project ".*" .*on node \d|Done Building Project ".*\)\.$|Skipping target "|Copying file from "|Creating directory "|\S*csc(\.dll|\.exe)? /noconfig |X\.509 certificate chain validation )|^ +[\d:]+>\w+:$'
    reason: With more verbosity, MSBuild lists each target and the compiler's whole command line.
    samples:
      drop: ['       Skipping target "CoreGenerateAssemblyInfo" because all output files are up-to-date']
      keep: ['     1>Done Building Project "Shop.csproj" (default targets) -- FAILED.']
  - id: passed
    action: drop
    match: '^  (Passed|Skipped) \S.* \[.*s\]$|^\[xUnit\.net [\d:.]+\] +(Discovering|Discovered|Starting|Finished):'
    reason: The counts cover the tests that did not fail.
    samples:
      drop: ['  Passed Shop.Tests.CartTests.Adds [2 ms]']
      keep: ['  Failed Shop.Tests.CartTests.Total [4 ms]']
  - id: failure
    action: error
    match: '^  Failed \S.* \[.*s\]$'
    until: '^(  (Passed|Skipped) |(Passed|Failed)! |Test Run |Results File: )'
    reason: A report holds the message and the stack.
    samples:
      keep: ['  Failed Shop.Tests.CartTests.Total [4 ms]']
      drop: ['Failed!  - Failed:     1, Passed:    41']
  - id: library-frame
    action: library
    match: '^\s+at (System|Microsoft|Xunit|NUnit)\.|^\s*--- End of stack trace from previous location'
    reason: The cause is rarely inside the framework.
    samples:
      drop: ['   at System.Reflection.MethodBaseInvoker.InvokeWithNoArgs(Object obj)']
      keep: ['   at Shop.Cart.Total() in /home/dev/shop/Cart.cs:line 12']
  - id: result
    action: summary
    match: '^(Build (succeeded|FAILED|failed)|    \d+ (Warning|Error)\(s\)$|(Passed|Failed)! +- Failed: |Test summary: )'
    reason: The status and the counts.
    samples:
      keep:
        - '    1 Error(s)'
        - 'Failed!  - Failed:     1, Passed:    41'
      drop: ['Time Elapsed 00:00:01.74']
