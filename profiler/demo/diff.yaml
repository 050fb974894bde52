pack: diff
reason: Unchanged lines of a diff.
commands: [git diff]
rules:
  - id: context
    action: drop
    match: '^ '
    reason: They did not change.
    samples:
      drop: ["     if amount < 0:"]
      keep: ["+    return total"]
