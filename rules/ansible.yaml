pack: ansible
reason: Tasks of a playbook that changed nothing.
family: build
commands: [ansible-playbook]
detect:
  - 'PLAY RECAP ****'
rules:
  - id: task
    action: heading
    match: '^(TASK|RUNNING HANDLER) \['
    reason: A task's name matters when something happened under it.
    samples:
      keep: ['TASK [Read the licence] ********']
      drop: ['PLAY RECAP ********']
  - id: unchanged
    action: drop
    match: '^((ok|skipping): \[[^\]]+\]( => \(item=.*\))? *$|included: /)'
    reason: The recap counts them. A task that prints a message stays.
    samples:
      drop:
        - 'ok: [web-1]'
        - 'skipping: [web-2] => (item=nginx) '
      keep:
        - 'ok: [web-1] => {'
        - 'changed: [web-2]'
  - id: changed
    action: keep
    match: '^changed: \['
    reason: What a run changed is its result.
    samples:
      keep: ['changed: [web-2]']
      drop: ['ok: [web-2]']
  - id: failure
    action: error
    match: '^((fatal|failed): \[|\[ERROR\]: |ERROR! )'
    until: '^((ok|changed|skipping): \[|TASK \[|PLAY |RUNNING HANDLER |NO MORE HOSTS)'
    reason: A failure's report runs to the next host or task.
    samples:
      keep: ['fatal: [web-3]: FAILED! => {"msg": "non-zero return code"}']
      drop: ['ok: [web-3]']
  - id: result
    action: summary
    match: '^\S+ +: ok=\d+ +changed=\d+'
    reason: Each host's counts.
    samples:
      keep: ['web-2     : ok=14   changed=1    unreachable=0    failed=0']
      drop: ['ok: [web-2]']
