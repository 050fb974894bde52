pack: conda
reason: Package tables and progress of conda, mamba and micromamba.
family: install
commands: [conda install, conda create, conda update, conda env create, conda env update, mamba install, mamba create, mamba env create, micromamba install, micromamba create]
detect:
  - '## Package Plan ##'
  - 'Collecting package metadata ('
  - 'Transaction starting'
rules:
  - id: step
    action: drop
    match: '^((Collecting package metadata.*|Solving environment|(Preparing|Verifying) transaction): .*done|Downloading and Extracting Packages.*|Transaction( starting)?|\[\+\] [\d.]+s|.* ✔ Done.*)\s*$'
    reason: A step that went well.
    samples:
      drop: ['Preparing transaction: done']
      keep: ['Solving environment: failed']
  - id: package
    action: drop
    match: '^(\s+\+ \S+ +\d\S* +\S+ +\S+|Linking \S+-\d\S*$|\s+[\w.-]+ +[\w./-]+/[\w-]+::\S+-\d\S* *$|\s*\S+ +\| +\S+ +[\d.]+ [KMG]?B|\S+ +\| [\d.]+ [KMG]?B +\|)'
    reason: Each package is listed up to three times; the environment can list them again.
    samples:
      drop:
        - '  + libzlib      1.3.1  hb9d3cd8_2  conda-forge     61kB'
        - 'Linking libzlib-1.3.1-hb9d3cd8_2'
        - '  libzlib            conda-forge/linux-64::libzlib-1.3.1-hb9d3cd8_2'
      keep: ['  - nosuchpackage']
  - id: advice
    action: drop
    match: '^(#( To (de)?activate .*| +\$ conda (de)?activate.*)?|To activate this environment, use:|Or to execute a single command.*| +(micro)?mamba (activate|run -[np]) .*)$'
    reason: The same advice follows every new environment.
    samples:
      drop: ['#     $ conda deactivate']
      keep: ['# All requested packages already installed.']
  - id: unsolvable
    action: error
    match: '^(\w*(PackagesNotFound|Unsatisfiable|ResolvePackageNotFound)\w*:|error +libmamba )'
    until: '^(critical |Current channels:)'
    reason: The tree below says which requirements clash.
    samples:
      keep: ['error    libmamba Could not solve for environment specs']
      drop: ['Linking libgpg-error-1.51-hbd13f7d_1']
  - id: verdict
    action: keep
    match: '^ {4}[├└]─ \S'
    reason: The tree's top level gives the verdict on each package that was asked for.
    samples:
      keep: ['    └─ python =3.9 * is not installable because there are no viable options']
      drop: ['    │  └─ numpy 2.5.4 would require']
  - id: result
    action: summary
    match: '^(Transaction finished|Executing transaction: |# All requested packages already installed|\s+(Install|Upgrade|Remove|Change): \d+ packages|\s+(environment location|Prefix): )'
    reason: What changed, and where.
    samples:
      keep: ['  Install: 24 packages']
      drop: ['  Total download: 31MB']
