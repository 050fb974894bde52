pack: nix
reason: The paths that Nix lists, fetches and builds.
commands: [nix build, nix develop, nix run, nix shell, nix flake, nix-build, nix-shell, nix-env, nixos-rebuild]
detect:
  - ' derivations will be built:'
  - ' paths will be fetched ('
rules:
  - id: listed
    action: drop
    match: '^(  \S*/nix/store/\w{32}-\S+$|copying path ''\S*/nix/store/|unpacking ''\S+'' into the Git cache)'
    reason: The line above the list counts them.
    samples:
      drop: ['  /nix/store/3rlqv6xh17d65bpiy4npivjkg46klcm1-ledger-1.2.drv']
      keep: ['/nix/store/3rlqv6xh17d65bpiy4npivjkg46klcm1-shop-1.0']
  - id: building
    action: heading
    match: '^building ''\S*/nix/store/'
    reason: It says whose log follows.
    samples:
      keep: ['building ''/nix/store/g8acrzlvxlb87p3i9icwh6dc1r3n08am-audit-1.2.drv''...']
      drop: ['these 11 derivations will be built:']
