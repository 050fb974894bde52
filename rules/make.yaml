pack: make
reason: Recipes that make echoes, its changes of directory, and configure's checks that passed.
family: build
commands: [make, gmake, configure, autoreconf, autogen.sh]
detect:
  - 'make: *** '
  - ']: Entering directory '
  - ']: *** ['
  - 'checking whether the C compiler works... '
rules:
  - id: directory
    action: drop
    match: '^g?make(\[\d+\])?: Leaving directory '
    reason: Only the directory entered helps to find a file.
    samples:
      drop: ['make[1]: Leaving directory ''/home/dev/shop/lib''']
      keep: ['make[1]: Entering directory ''/home/dev/shop/lib''']
  - id: compile
    action: drop
    match: '^(libtool: \w+: +)?(ccache )?(\S*[/-])?(gcc|g\+\+|cc|c\+\+|clang|clang\+\+)(-\d+)? (.* )?-c( |$)'
    reason: A compiler's error names its file; the flags are in the Makefile.
    samples:
      drop: ['gcc -O2 -Wall -Werror -c src/cart.c -o build/cart.o']
      keep: ['gcc: error: src/cart.c: No such file or directory']
  - id: short-recipe
    action: drop
    match: '^(  (CC|CXX|AR|AS|GEN|CCLD|CXXLD)(\s+\[M\])?\s+\S+|mkdir -p \S+)$'
    reason: A step that began; a failed one is reported.
    samples:
      drop: ['  CC       src/error.o']
      keep: ['mkdir: cannot create directory ''build'': Permission denied']
  - id: configure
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
    match: '^(g?make(\[\d+\])?|\S*[Mm]akefile:\d+): \*\*\* '
    reason: Three stars mark a failure in every language that make speaks.
    samples:
      keep: ['make: *** [Makefile:6: build/shop] Error 1']
      drop: ['make: Nothing to be done for ''all''.']
  - id: result
    action: summary
    match: '^g?make: (Nothing to be done for |.* is up to date)'
    reason: Nothing was built.
    samples:
      keep: ['make: Nothing to be done for ''all''.']
      drop: ['make[1]: Nothing to be done for ''all''.']
quiet:
  - command: make
    flags: [--silent]
    unless: [-s, --silent, --quiet, --no-silent, -n, --dry-run, --just-print, -d, --debug, --trace, -p, -w, V, VERBOSE, MAKEFLAGS]
    reason: Recipes and changes of directory are not echoed; their output and the failed target stay.
