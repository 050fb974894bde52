pack: bundler
reason: Progress of Bundler and RubyGems.
family: install
commands: [bundle install, bundle update, bundle add, gem install, gem update]
detect:
  - 'Bundle complete! '
  - 'Fetching gem metadata from '
rules:
  - id: progress
    action: drop
    match: '^((Using|Fetching) \S+ \d\S*( \([\w-]+\))?$|Fetching (gem metadata from |\S+\.gem$)|Resolving dependencies\.\.\.|(Parsing|Installing ri|Done installing) documentation for |Use `bundle info )'
    reason: A gem that changed has an Installing line, or names the version that it was.
    samples:
      drop:
        - 'Using rake 13.0.6'
        - 'Fetching rack 3.0.8'
      keep:
        - 'Using rack 3.0.8 (was 2.2.8)'
        - 'Installing rack 3.0.8'
  - id: unresolved
    action: error
    match: '^(Could not find (gem|compatible versions)|Bundler could not find compatible versions|An error occurred while installing )'
    until: '^(Bundle complete|Run `bundle )'
    reason: Bundler explains the conflict below, with no error word.
    samples:
      keep: ['Could not find gem ''rspec-core (~> 2.0)'' in locally installed gems.']
      drop: ['Resolving dependencies...']
  - id: result
    action: summary
    match: '^(Bundle (complete|updated)!|\d+ gems? installed)'
    reason: The counts.
    samples:
      keep: ['Bundle complete! 12 Gemfile dependencies, 27 gems now installed.']
      drop: ['Using bundler 2.3.15']
