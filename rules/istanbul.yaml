pack: istanbul
reason: The rows and totals of the JavaScript coverage table.
commands: [nyc, c8]
detect:
  - '| % Stmts | % Branch | '
rules:
  - id: partial
    action: keep
    match: '^ +\S+ *(\| +[\d.]+ ){4}\| [\d.]'
    reason: Uncovered lines were asked for.
    samples:
      keep: [' tax.js     |   77.77 |       50 |     100 |   77.77 | 12-15']
      drop: [' cart.js    |     100 |      100 |     100 |     100 |']
  - id: total
    action: summary
    match: '^(File +\| % Stmts |All files +\|)'
    reason: The totals, under their headings.
    samples:
      keep: ['All files   |   93.33 |       75 |     100 |   93.33 |']
      drop: [' tax.js     |   77.77 |       50 |     100 |   77.77 | 12-15']
