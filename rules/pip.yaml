pack: pip
reason: pip's account of resolving, downloading and building.
family: install
commands: [pip install, pip wheel, pip download, pip uninstall, build, pyproject-build, setup.py, uv build]
detect:
  - 'Requirement already satisfied: '
  - 'Installing collected packages: '
  - 'Installing build dependencies: '
  - 'writing dependency_links to '
rules:
  - id: satisfied
    action: fold
    match: '^\s*Requirement already satisfied: '
    reason: One line is enough to show that packages were there already.
    samples:
      drop: ['Requirement already satisfied: idna in ./.venv/lib/python3.11/site-packages (3.10)']
      keep: ['ERROR: No matching distribution found for idna==99']
  - id: collecting
    action: drop
    match: '^\s*(Collecting \S|(Downloading|Using cached|Obtaining|Processing) \S+( \(.*\))?$|Looking in (indexes|links): )'
    reason: The last line lists what was installed, and an error names its package.
    samples:
      drop:
        - 'Collecting jinja2 (from shop==0.8.2)'
        - '  Downloading pytest-9.2.0-py3-none-any.whl (411 kB)'
      keep: ['    requests 2.25.1 depends on urllib3<1.27 and >=1.21.1']
  - id: bar
    action: drop
    match: '^\s*[━╸╺|█▏▎▍▌▋▊▉ ]{10,} ?\d[\d./]* ?[kMG]?B'
    reason: A progress bar.
    samples:
      drop: ['     ━━━━━━━━━━━━━━━━━━━━ 2.9/2.9 MB 197.4 MB/s  0:00:00']
      keep: ['  ╰─> [15 lines of output]']
  - id: step
    action: drop
    match: '^\s+(Installing|Getting|Preparing|Checking|Building|Running) .*(: started|: finished with status ''done''|\.\.\. done)$'
    reason: A build step that began or went well.
    samples:
      drop: ['  Installing build dependencies: started']
      keep: ['  Building wheel for fast (pyproject.toml): finished with status ''error''']
  - id: bookkeeping
    action: drop
    match: '^\s*((Installing|Building wheels for) collected packages: |Stored in directory: |Successfully built |Attempting uninstall: |Found existing installation: |Uninstalling \S+:$)'
    reason: Steps on the way to the last line.
    samples:
      drop: ['  Attempting uninstall: pydantic']
      keep: ['Failed to build pyaudio']
  - id: wheel
    action: fold
    match: '^\s*Created wheel for '
    reason: The wheel's file name is the result of `pip wheel`.
    samples:
      drop: ['  Created wheel for shop: filename=shop-1.0-py3-none-any.whl size=1948']
      keep: ['Failed to build pyaudio']
  - id: setuptools
    action: drop
    match: '^\s*(running [a-z_]+$|(creating|copying|writing|adding|removing) ''?(\S*/|\S+ -> |[\w -]+ (to|file) ''?\S*[./]\w)|reading manifest )'
    reason: setuptools names every file that it copies.
    samples:
      drop:
        - '      copying src/fast/__init__.py -> build/lib/fast'
        - '      running build_ext'
      keep: ['      error: command ''/usr/bin/gcc'' failed with exit code 1']
  - id: advice
    action: drop
    match: '^\s*(\[notice\] |WARNING: Running pip as the ''root'' user|note: This (error originates from|is an issue with the package)|To fix this you could try to:|[12]\. (loosen the range|remove package versions))'
    reason: Advice that is the same whatever was installed.
    samples:
      drop: ['[notice] A new release of pip is available: 23.2.1 -> 26.0']
      keep: ['WARNING: The script black is installed in ''/home/dev/.local/bin'' which is not on PATH.']
  - id: conflict
    action: error
    match: '^(The conflict is caused by:|ERROR: pip''s dependency resolver does not)'
    until: '^(\s*$|Successfully installed )'
    reason: The lines below name the requirements that clash.
    samples:
      keep: ['The conflict is caused by:']
      drop: ['To fix this you could try to:']
  - id: result
    action: summary
    match: '^Successfully (installed |downloaded |built \S+\.(whl|tar\.gz))'
    reason: What was installed, with versions.
    samples:
      keep: ['Successfully installed idna-3.10 requests-2.32.3', 'Successfully built shop-1.0.tar.gz']
      drop: ['Successfully built shop']
quiet:
  - command: pip install
    flags: [--progress-bar=off, --disable-pip-version-check]
    unless: [--progress-bar, -v, -vv, -vvv, --verbose, -q, -qq, --quiet]
    reason: No progress bars or upgrade notice. -q would also hide which requirements conflict.
