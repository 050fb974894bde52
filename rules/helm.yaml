pack: helm
reason: Helm's debugging log and its downloads.
commands: [helm install, helm upgrade, helm uninstall, helm rollback, helm dependency, helm repo, helm lint]
rules:
  - id: debug
    action: drop
    match: '^(level=DEBUG msg="(getting|creating|Created|updating|using|number of|Original chart|Chart path)\b|(install|upgrade|history|client)\.go:\d+: .*\[debug\] (getting|creating|preparing|performing|updating|checking|Original chart|CHART PATH|Looks like there are no changes))'
    reason: Helm repeats what went wrong as an error. What it waits for stays.
    samples:
      drop: ['level=DEBUG msg="getting release history" name=shop']
      keep: ['level=DEBUG msg="waiting for resource" name=shop kind=Deployment actualStatus=InProgress']
  - id: download
    action: drop
    match: '^(Hang tight while we grab|\.\.\.Successfully got an update from |Downloading \S+ from repo |Deleting outdated charts$)'
    reason: A repository that cannot be reached gets a line of its own.
    samples:
      drop: ['...Successfully got an update from the "shop" chart repository']
      keep: ['...Unable to get an update from the "shop" chart repository']
  - id: result
    action: summary
    match: '^(STATUS: |REVISION: |\d+ chart\(s\) linted)'
    reason: The release's state.
    samples:
      keep: ['STATUS: deployed']
      drop: ['NOTES:']
