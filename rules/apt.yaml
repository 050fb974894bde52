pack: apt
reason: apt's and dpkg's line for each step of each package.
family: install
commands: [apt install, apt-get install, apt update, apt-get update, apt upgrade, apt-get upgrade, apt remove, apt-get remove, dpkg -i]
detect:
  - 'Reading package lists...'
  - 'Selecting previously unselected package '
rules:
  - id: reading
    action: drop
    match: '^\(?(Reading (package lists|state information|database)|Building dependency tree) ?\.\.\.'
    reason: Printed on every run.
    samples:
      drop: ['Reading package lists... Done']
      keep: ['E: Unable to locate package nosuch']
  - id: download
    action: drop
    match: '^((Get|Hit|Ign):\d+ \S+:|Fetched [\d.,]+ \w+ in |Need to get [\d.,]+ |After this operation, )'
    reason: A download that went well.
    samples:
      drop: ['Get:1 http://mirror.example.com/debian bookworm/main amd64 jq amd64 1.6-2.1 [64.3 kB]']
      keep: ['Err:1 http://mirror.example.com/debian bookworm InRelease']
  - id: unpack
    action: drop
    match: '^(Selecting previously unselected package |(Preparing to unpack|Unpacking|Setting up|Processing triggers for) \S+.* \.\.\.\s*$)'
    reason: dpkg names the package again if a step fails.
    samples:
      drop: ['Setting up libgpg-error0:amd64 (1.46-1) ...']
      keep: ['dpkg: error processing package shop (--configure):']
  - id: setup
    action: drop
    match: '^(update-alternatives: using |Creating config file |Created symlink |debconf: |Adding debian:|Extracting templates from packages|Preconfiguring packages )'
    reason: Routine work of packages' install scripts.
    samples:
      drop: ['update-alternatives: using /usr/bin/php8.2 to provide /usr/bin/php (php) in auto mode']
      keep: ['update-alternatives: error: no alternatives for php']
  - id: packages
    action: fold
    match: '^  ([a-z][a-z\d.+:-]*\*? )*[a-z]+[\d-][a-z\d.+:-]*\*? ([a-z][a-z\d.+:-]*\*? )*[a-z]+[\d-][a-z\d.+:-]*\*?( [a-z][a-z\d.+:-]*\*?)*$'
    reason: The counts follow, and dpkg -l lists the packages again.
    samples:
      drop: ['  libruby libruby3.1 rake ruby-minitest']
      keep: ['  shop : Depends: libtariff2 but it is not installable']
  - id: failure
    action: error
    match: '^(E: |Err:\d+ |The following packages have unmet dependencies:)'
    reason: apt marks errors with a single letter.
    samples:
      keep: ['E: Unable to locate package nosuch']
      drop: ['Get:1 http://mirror.example.com/debian bookworm InRelease']
  - id: caution
    action: warning
    match: '^W: '
    reason: apt marks warnings with a single letter.
    samples:
      keep: ['W: Some index files failed to download.']
      drop: ['N: Ignoring file ''old.list.bak''']
  - id: result
    action: summary
    match: '^(\d+ upgraded, \d+ newly installed|\S+ is already the newest version|\d+ packages? can be upgraded|All packages are up to date)'
    reason: What changed.
    samples:
      keep: ['0 upgraded, 3 newly installed, 0 to remove and 12 not upgraded.']
      drop: ['Need to get 388 kB of archives.']
