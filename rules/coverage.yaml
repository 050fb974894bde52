pack: coverage
reason: The rows and totals of coverage.py's table.
commands: [coverage]
detect:
  - ' Stmts   Miss '
rules:
  - id: partial
    action: keep
    match: '^(Name +Stmts +Miss |\S+\.py( +\d+){2,4} +\d\d?(\.\d+)?% +\d)'
    reason: Missing lines were asked for.
    samples:
      keep: ['shop/tax.py         18      4    78%   12-15']
      drop: ['shop/cart.py        42      0   100%']
  - id: title
    action: harmless
    match: '^([_-]+ coverage: platform .* [_-]+|=+ tests coverage =+)$'
    reason: The table's headings say what it is.
    samples:
      drop: ['______ coverage: platform linux, python 3.11.7-final-0 ______']
      keep: ['______ test_coverage ______']
  - id: total
    action: summary
    match: '^(TOTAL( +\d+){2,4} +[\d.]+%|(FAIL )?Required test coverage of )'
    reason: The total, and whether it is enough.
    samples:
      keep: ['TOTAL               60      4    93%']
      drop: ['shop/tax.py         18      4    78%']
