pack: next
reason: Progress of a Next.js build.
family: build
commands: [next build]
detect:
  - 'Creating an optimized production build'
rules:
  - id: progress
    action: drop
    match: '^ *([✓.] )?(Creating an optimized production build|Running (next\.config took|TypeScript)|Finished TypeScript in|Linting and checking validity of types|Collecting (page data|build traces)|Generating static pages|Finalizing page optimization)\b'
    reason: A step that fails says so.
    samples:
      drop: ['  Generating static pages using 1 worker (3/14) ']
      keep: ['Error occurred prerendering page "/refund".']
  - id: failure
    action: error
    match: '^(Type error: |Failed to compile\.|Export encountered (an error|errors) )'
    reason: Next.js gives the file above it and the source below.
    samples:
      keep: ['Type error: Property ''total'' does not exist on type ''Cart''.']
      drop: ['✓ Compiled successfully in 863ms']
  - id: result
    action: summary
    match: '^ ?✓ Compiled successfully'
    reason: The build's status.
    samples:
      keep: ['✓ Compiled successfully in 863ms']
      drop: ['Route (app)']
