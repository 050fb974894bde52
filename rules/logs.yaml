pack: logs
reason: Routine lines of services' logs, in text or as JSON lines.
family: logs
commands: [docker logs, docker compose logs, docker-compose logs, kubectl logs, journalctl, pm2 logs, heroku logs]
detect:
  - '"level":"info"'
  - '"level": "info"'
  - '"level":"INFO"'
  - '"level": "INFO"'
  - '"level":"error"'
  - '"level":"ERROR"'
  - '"level":"debug"'
  - '{"level":30,'
  - '"severity":"INFO"'
  - '"levelname": "INFO"'
  - ' HTTP/1.1" 200 '
rules:
  - id: request-served
    action: fold
    match: '"(GET|HEAD|OPTIONS) \S+ HTTP/[\d.]+" [23]\d\d\b'
    reason: A read that was served.
    samples:
      drop: ['10.0.0.7 - - [02/Jan/2027:16:45:40 +0000] "GET /errors HTTP/1.1" 200 512']
      keep: ['10.0.0.7 - - [02/Jan/2027:16:45:41 +0000] "GET /cart HTTP/1.1" 404 153']
  - id: request-failed
    action: error
    match: ' HTTP/[\d.]+" 5\d\d\b'
    reason: A status of 500 or more is the server's fault.
    samples:
      keep: ['10.0.0.7 - - [02/Jan/2027:16:45:41 +0000] "POST /cart HTTP/1.1" 502 157']
      drop: ['10.0.0.7 - - [02/Jan/2027:16:45:40 +0000] "GET /cart HTTP/1.1" 200 502']
  - id: request-refused
    action: warning
    match: ' HTTP/[\d.]+" 4\d\d\b'
    reason: A refused request may be the one being looked for.
    samples:
      keep: ['10.0.0.7 - - [02/Jan/2027:16:45:41 +0000] "GET /cart HTTP/1.1" 404 153']
      drop: ['10.0.0.7 - - [02/Jan/2027:16:45:40 +0000] "GET /cart HTTP/1.1" 200 404']
  - id: error-level
    action: error
    match: '(?i)(^|[\s"])(level|levelname|severity)(=|": ?"?)([56]0|error|fatal|critical|panic)\b|^[EF]\d{4} \d\d:\d\d:'
    reason: pino and Bunyan give levels as numbers, Kubernetes as a letter.
    samples:
      keep:
        - 'level=50 msg=payment declined'
        - '{"level":50,"msg":"payment declined"}'
        - 'E0102 16:45:41.120345       1 sync.go:88] lease lost'
      drop: ['level=30 msg=listening']
  - id: warning-level
    action: warning
    match: '(?i)(^|[\s"])(level|levelname|severity)(=|": ?"?)(40|warn|warning)\b|^W\d{4} \d\d:\d\d:'
    reason: pino and Bunyan give levels as numbers, Kubernetes as a letter.
    samples:
      keep: ['level=40 msg=slow query']
      drop: ['level=30 msg=listening']
formats:
  - id: json-lines
    reason: A stack reads better on its own lines.
    keys: [level|levelname|severity, msg|message|event]
    rows:
      - {text: '{*}'}
    skip: [pid, hostname, v]
