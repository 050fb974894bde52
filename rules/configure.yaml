pack: configure
reason: Checks of a configure script that found what they looked for.
family: build
commands: [configure, autoreconf, autogen.sh, make, gmake]
detect:
  - 'checking for a BSD-compatible install... '
  - 'checking whether the C compiler works... '
rules:
  - id: found
    action: drop
    match: '^checking .*\.\.\. ($|[^n(]|n[^o]|no[^ t]|\(cached\) [^n])|^config\.status: (creating|executing) |^configure: creating '
    reason: A check that passed explains no failure.
    samples:
      drop:
        - 'checking for stdio.h... yes'
        - 'checking for gcc option to enable C11 features... none needed'
      keep:
        - 'checking for tariff_open in -ltariff... no'
        - 'checking for zlib... not found'
  - id: failure
    action: error
    match: '^configure: error: '
    until: '^(checking |g?make)'
    reason: The advice below it names what to install.
    samples:
      keep: ['configure: error: a required library was not found']
      drop: ['configure: creating ./config.status']
