pack: kubectl
reason: Resources that kubectl left as they were, and its waiting.
commands: [kubectl apply, kubectl rollout, kubectl wait]
rules:
  - id: unchanged
    action: fold
    match: '^[a-z][\w.]*/\S+ unchanged( \((server )?dry run\))?$'
    reason: What was created or configured is the result.
    samples:
      drop: ['configmap/basket unchanged']
      keep: ['configmap/ledger configured']
  - id: refused
    action: error
    match: '^(The \w+ "\S+" is invalid|Error from server\b)'
    reason: The server refused a resource.
    samples:
      keep: ['The Service "web" is invalid: spec.ports[0].port: Invalid value: 99999']
      drop: ['service/web created']
