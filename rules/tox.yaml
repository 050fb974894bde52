pack: tox
reason: How tox sets up each environment.
family: test
commands: [tox]
detect:
  - ': commands[0]> '
rules:
  - id: setup
    action: drop
    match: '^[\w.-]+: (find interpreter for spec |proposed PythonInfo|create virtual environment via |add seed packages via |add activators for |exit 0 \(|(_optional_hooks|get_requires_for_build_\w+|prepare_metadata_for_build_\w+|build_(sdist|wheel|editable)|_exit)> )'
    reason: A step that fails gets an exit line of its own.
    samples:
      drop: ['unit: add activators for Bash, CShell, Fish']
      keep: ['lint: commands[0]> python -m flake8']
  - id: failure
    action: error
    match: '^[\w.-]+: exit -?[1-9]\d* \('
    reason: It names the command that failed.
    samples:
      keep: ['lint: exit 1 (0.02 seconds) /home/dev/shop> python -m flake8 pid=12199']
      drop: ['unit: exit 0 (0.02 seconds)']
  - id: result
    action: summary
    match: '^  ([\w.-]+: (OK|FAIL code|SKIP) |congratulations :\)|evaluation failed :\()'
    reason: Each environment's outcome.
    samples:
      keep: ['  lint: FAIL code 1 (0.13 seconds)']
      drop: ['unit: commands[0]> pytest']
