pack: latex
reason: The files, fonts and pages that TeX lists as it goes.
family: build
commands: [pdflatex, xelatex, lualatex, latex, latexmk, tectonic]
detect:
  - 'entering extended mode'
  - 'Transcript written on '
rules:
  - id: packages
    action: drop
    match: '^[() ]*(/(usr|opt|var|etc|Library|nix)/|[A-Z]:/)\S*tex\S*( ?[()]+\S*)*$|^ ?\)+$|^[\w/.<>-]*(\.pfb>|</usr/)[\w/.<>-]*$|^\(see the transcript file '
    reason: An installed package or font is rarely the cause, and an error names it when it is.
    samples:
      drop:
        - '(/usr/share/texlive/texmf-dist/tex/latex/base/size10.clo))'
        - 'ist/fonts/type1/public/amsfonts/cm/cmbx10.pfb></usr/share/texlive/texmf-dist/fo'
      keep: ['(./chapters/rates.tex']
  - id: banner
    action: drop
    match: '^( restricted \\write18 |entering extended mode$|LaTeX2e <|L3 programming layer |Document Class: |For additional information on amsmath|\[Loading MPS to PDF |Latexmk: (This is Latexmk|Getting log file|Examining|Log file says|applying rule) |Rc files read:$|-{12}$)'
    reason: It is the same on every run.
    samples:
      drop: ['LaTeX2e <2022-11-01> patch level 1']
      keep: ['LaTeX Warning: There were undefined references.']
  - id: pages
    action: drop
    match: '^ ?(\[\d+( ?[<{][^\]]*)?\] ?|<\S+\.\w+> ?)+$'
    reason: The last line gives the number of pages.
    samples:
      drop: ['[37] <./fig/stock.pdf>']
      keep: ['Overfull \hbox (85.2pt too wide) detected at line 3']
  - id: source
    action: heading
    match: '\(\./\S+\.tex\b[^)]*$'
    reason: An error gives only a line number, so the file that was opened last says where.
    samples:
      keep: ['(./chapters/rates.tex']
      drop: ['(./talk.aux)']
  - id: failure
    action: error
    match: '^(! \S|\./\S+\.\w+:\d+: )'
    until: '^(\[\d|[()]|LaTeX Warning|(Over|Under)full |Output written |Here is how much )'
    reason: The line that starts with l. is TeX's only source location.
    samples:
      keep: ['! Undefined control sequence.']
      drop: ['l.214 \end{frame}']
  - id: location
    action: keep
    match: '^l\.\d+ '
    reason: It is TeX's only source location.
    samples:
      keep: ['l.214 \end{frame}']
      drop: ['[3] [4]']
  - id: box
    action: fold
    match: '^(Over|Under)full \\[hv]box '
    reason: A loose or tight line is a matter of looks.
    samples:
      drop: ['Underfull \hbox (badness 10000) in paragraph at lines 4--5']
      keep: ['! Missing $ inserted.']
  - id: warning
    action: warning
    match: '^(LaTeX|Package \S+|Class \S+) (Font )?Warning: '
    reason: It names a missing reference or a needed rerun.
    samples:
      keep: ['LaTeX Warning: Citation `rates'' on page 1 undefined on input line 2.']
      drop: ['Package: amsmath']
  - id: result
    action: summary
    match: '^(Output written on |No pages of output)'
    reason: What was written.
    samples:
      keep: ['Output written on talk.pdf (1 page, 33177 bytes).']
      drop: ['Transcript written on talk.log.']
