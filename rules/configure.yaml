pack: configure
reason: The failure of a configure script. The make pack drops its checks that passed.
family: build
commands: [configure, autoreconf, autogen.sh, make, gmake]
detect:
  - 'checking for a BSD-compatible install... '
  - 'checking whether the C compiler works... '
rules:
  - id: failure
    action: error
    match: '^configure: error: '
    until: '^(checking |g?make)'
    reason: The advice below it names what to install.
    samples:
      keep: ['configure: error: a required library was not found']
      drop: ['configure: creating ./config.status']
