pack: composer
reason: Progress and stock advice of Composer.
family: install
commands: [composer install, composer update, composer require, composer remove]
detect:
  - 'Loading composer repositories with package information'
  - 'Installing dependencies from lock file (including'
rules:
  - id: progress
    action: drop
    match: '^(  - (Locking|Downloading) \S+/\S+ \(| +\d+(/\d+)? \[[-=>]+\]|Loading composer repositories |Updating dependencies$|Writing lock file$|Verifying lock file contents |Generating (optimized )?autoload files$|\d+ packages? you are using (is|are) looking for funding|Use the `composer fund` )'
    reason: Each package that changed also has an Installing, Upgrading or Removing line.
    samples:
      drop: ['  - Locking shop/audit (1.2.0)']
      keep: ['  - Upgrading shop/audit (1.2.0 => 2.0.0)']
  - id: installed
    action: fold
    match: '^  - Installing \S+/\S+ \('
    reason: The lock file lists them.
    samples:
      drop: ['  - Installing shop/audit (1.2.0): Extracting archive']
      keep: ['  - Removing shop/audit (1.2.0)']
  - id: unresolved
    action: error
    match: '^(Your requirements could not be resolved|Your lock file does not contain a compatible|  Problem \d+$)'
    until: '^\S'
    reason: Composer explains each conflict below, with no error word.
    samples:
      keep: ['  Problem 1']
      drop: ['Updating dependencies']
  - id: result
    action: summary
    match: '^(Package operations: |Nothing to install, update or remove|Installation failed, )'
    reason: The counts.
    samples:
      keep: ['Package operations: 12 installs, 0 updates, 0 removals']
      drop: ['Writing lock file']
