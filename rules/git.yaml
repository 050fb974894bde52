pack: git
reason: Transfer progress and file modes of Git, and what stops a merge or a push.
family: vcs
commands: [git clone, git fetch, git pull, git push, git submodule, git gc, git merge, git rebase, git cherry-pick, git commit, git revert]
detect:
  - 'remote: Enumerating objects: '
  - 'remote: Counting objects: '
  - ' create mode 100644 '
rules:
  - id: progress
    action: drop
    match: '^(remote: )?((Enumerating|Counting|Compressing|Receiving|Writing|Unpacking) objects: |Resolving deltas: +\d\d?%|(Updating|Checking out) files: |Delta compression using |Total \d+ \(delta )'
    reason: A progress counter.
    samples:
      drop: ['remote: Counting objects: 100% (15500/15500), done.']
      keep: ['remote: Permission to shop.git denied.']
  - id: new-ref
    action: fold
    match: '^ \* \[new (branch|tag)\] '
    reason: git branch and git tag list them again.
    samples:
      drop: [' * [new tag]         v1.2.0     -> v1.2.0']
      keep: [' ! [rejected]        main -> main (fetch first)']
  - id: merged
    action: drop
    match: '^Auto-merging \S'
    reason: A file that did not merge has a CONFLICT line.
    samples:
      drop: ['Auto-merging src/errors.py']
      keep: ['CONFLICT (content): Merge conflict in src/cart.py']
  - id: mode
    action: drop
    match: '^ (create|delete) mode [0-7]{6} \S'
    reason: The line above counts the files, and git show lists them.
    samples:
      drop: [' create mode 100644 rates/ledger.csv']
      keep: [' mode change 100644 => 100755 seed.sh']
  - id: stopped
    action: error
    match: '^(CONFLICT \(| ! \[(remote )?rejected\] )'
    reason: Each needs action, and has no error word.
    samples:
      keep: ['CONFLICT (content): Merge conflict in src/cart.py']
      drop: ['   3f1c2a9..7d10b4e  main -> main']
  - id: result
    action: summary
    match: '^(Cloning into |Resolving deltas: 100%|Already up to date|Everything up-to-date|Successfully rebased| +[0-9a-f]{7,}\.\.[0-9a-f]{7,} | \d+ files? changed)'
    reason: What moved where, and that the last step of a transfer finished.
    samples:
      keep: ['   3f1c2a9..7d10b4e  main -> main']
      drop: ['Receiving objects: 100% (15500/15500), 5.35 MiB | 7.13 MiB/s, done.']
