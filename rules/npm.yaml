pack: npm
reason: npm's log lines and stock advice.
family: install
commands: [npm install, npm i, npm ci, npm update, npm uninstall, npm rebuild, npm pack, npm publish]
detect:
  - 'npm error '
  - 'npm ERR! '
  - 'npm warn deprecated '
  - 'npm WARN deprecated '
  - ' looking for funding'
rules:
  - id: log
    action: drop
    match: '^npm (verbose|verb|silly|sill|timing|info|http fetch \w+ [23]\d\d|http cache) '
    reason: npm repeats whatever went wrong at the error level.
    samples:
      drop:
        - 'npm http fetch GET 200 https://registry.example.com/http-errors 160ms (cache miss)'
        - 'npm verbose cli /usr/bin/node /usr/bin/npm'
      keep: ['npm http fetch GET 404 https://registry.example.com/nosuch 90ms']
  - id: deprecated
    action: fold
    match: '^npm (warn|WARN) deprecated '
    reason: Mostly about dependencies of dependencies, which the project cannot change.
    samples:
      drop: ['npm warn deprecated inflight@1.0.6: This module is not supported']
      keep: ['npm warn EBADENGINE Unsupported engine {']
  - id: advice
    action: drop
    match: '^(\d+ packages? (is|are) looking for funding|\s+run `npm fund` for details|npm notice( (New \w+ version|Changelog:|To update run:).*)?$)'
    reason: Funding and upgrade notices say nothing of this install.
    samples:
      drop: ['52 packages are looking for funding']
      keep: ['found 0 vulnerabilities']
  - id: tarball
    action: fold
    match: '^npm notice [\d.]+ ?[kM]?B +\S'
    reason: The details below count the files.
    samples:
      drop: ['npm notice 3.4kB dist/index.js']
      keep: ['npm notice package size: 1.5 MB']
  - id: error-padding
    action: library
    match: '^npm (error|ERR!)( *$| A complete log of this run| gyp (info|verb) | gyp ERR! (System|cwd|node -v|node-gyp -v|command|not ok|stack +at |\$npm_package_))'
    reason: npm puts its error prefix on empty lines and on node-gyp's routine log too.
    samples:
      drop:
        - 'npm error gyp info using node@20.20.2 | linux | x64'
        - 'npm error A complete log of this run can be found in: /home/dev/.npm/_logs/debug-0.log'
      keep: ['npm error gyp ERR! stack Error: `make` failed with exit code: 2']
  - id: usage
    action: harmless
    match: '^npm (error|ERR!) (Usage:$|Options:$|alias(es)?: |Run "npm help |\[-|  -{1,2}[a-zA-Z][\w|-]*$|    [A-Z][a-z]+,? .* )'
    reason: The usage text that follows some errors does not explain them.
    samples:
      drop: ['npm error [--install-strategy <hoisted|nested|shallow|linked>] [--legacy-bundling]']
      keep: ['npm error Missing: dayjs@1.11.23 from lock file']
  - id: json-trouble
    action: error
    match: '^\s+"(errors?|warnings?|problems|diagnostics|messages)": [\[{"]'
    reason: With --json trouble may be in the document alone, also when npm exits 0.
    samples:
      keep:
        - '  "error": {'
        - '  "problems": ['
      drop: ['  "errors": 0,']
  - id: result
    action: summary
    match: '^((added|removed|changed) \d+ packages?|  "(added|removed|changed)": [1-9]|up to date\b|found 0 vulnerabilities|\d+ (\w+ severity )?vulnerabilit(y|ies))'
    reason: What changed, and what the audit found.
    samples:
      keep: ['added 462 packages in 50s']
      drop: ['npm warn added 3 overrides']
formats:
  - id: install-json
    reason: With --json npm describes every package that it added; the counts are enough.
    keys: [added, removed, changed]
    rows:
      - {text: 'added {added}, removed {removed}, changed {changed}'}
      - {at: audit.vulnerabilities, text: '{*}'}
quiet:
  - command: npm install
    flags: [--no-fund, --no-progress, --no-update-notifier]
    unless: &asked [--fund, --progress, --loglevel, --verbose, --silent, --quiet, -q, -s, -d, -dd, -ddd, --json]
    reason: No funding notice, spinner or upgrade notice; warnings and the audit stay.
  - command: npm ci
    flags: [--no-fund, --no-progress, --no-update-notifier]
    unless: *asked
    reason: No funding notice, spinner or upgrade notice; warnings and the audit stay.
