pack: secrets
reason: Masks credentials before anything is stored. Always in force.
# Large outputs are searched for all of these at once. A count, such as {32}, before a pattern's first literal slows that.
rules:
  - id: private-key
    action: mask
    match:
      # The lines after the header, if they look like a key. They may start with a diff's sign or a search hit's path.
      - '-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.{0,8}((?:\n.*(?:Proc-Type|DEK-Info|Version|Comment):.*)*(?:\n.*)??(?:\n.*[A-Za-z0-9+/]{32}.*)+(?:\n.*(?:\n.*=\w{4})?)?)\n.*-----END'
      - '-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.{0,8}((?:\n.*(?:Proc-Type|DEK-Info|Version|Comment):.*)*(?:\n.*)??(?:\n.*[A-Za-z0-9+/]{32}.*)+)'
      - '-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----((?:\\+[nr]|\s){0,4}[A-Za-z0-9+/]{16}[A-Za-z0-9+/= \\]*)'
      - '^((?:(?:.*[\t→:| ]|-)?[A-Za-z0-9+/=]+\r?\n)+)(?:.*[\t→:| ]|[+-])?-----END [A-Z ]*PRIVATE KEY'
      - 'Private-Lines: \d+\r?((?:\n.*[A-Za-z0-9+/]{32}.*)+(?:\n.*)??)\n.*Private-MAC'  # PuTTY
    needs: [private key, private-lines]
    reason: What lies between the dashes is the key, also when `head` or `tail` has cut one end off.
    samples:
      drop: ["-----BEGIN RSA PRIVATE KEY-----\nMIIEexampleexampleexampleexample0\n-----END RSA PRIVATE KEY-----"]
      keep: ["HEAD = '-----BEGIN PRIVATE KEY-----'\nsize = 1\nTAIL = '-----END PRIVATE KEY-----'"]
  - id: vendor-token
    action: mask
    match:
      - '\b(?:gh[pousr]_\w{30,}|github_pat_\w{30,}|gl(?:pat|rt|dt)-[\w-]{20,}|sk-[\w-]{20,}|[sr]k_(?:live|test)_\w{16,})'
      - '\b(?:(?:xox[abeprs]|xapp)-[\w-]{10,}|npm_[A-Za-z0-9]{30,}|pypi-AgE[\w-]{30,}|hf_[A-Za-z0-9]{30,})'
      - '\b(?:AIza[\w-]{30,}|ya29\.[\w-]{20,}|SG\.[\w-]{16,}\.[\w-]{16,}|(?:AKIA|ASIA)[A-Z0-9]{16}\b)'
    unless: '[a-z]+(?:-[a-z]+\d{0,3}){3,}.*'  # a name, such as sk-ecdsa-sha2-nistp256-cert
    needs: [ghp_, gho_, ghu_, ghs_, ghr_, github_pat_, glpat-, sk-, k_live_, k_test_, xox, npm_, pypi-age, hf_, aiza, ya29., sg., akia, asia, glrt-, gldt-, xapp-]
    reason: Services give their tokens a prefix so that they can be recognised.
    samples:
      drop: [ghp_exampleexampleexampleexampleexample0, AKIAEXAMPLEEXAMPLE00, sk-Example0Example0Example0]
      keep: [npm_config_registry, task-runner-with-a-very-long-name]
  - id: other-vendor-token
    action: mask
    match:
      - '\b(?:whsec_|GOCSPX-|gsk_|xai-|pplx-|r8_|do[opr]_v1_|shp(?:at|ca|pa|ss)_|hv[bs]\.|dckr_pat_|lin_api_|sntry[su]_)[\w=+/-]{24,}'
      - '\b(?:gl(?:sa|c)_|ATATT3|tskey-|sb_secret_|sbp_|AGE-SECRET-KEY-|PMAK-|NRAK-|pscale_\w+_|rubygems_|ops_eyJ|sha256~|sq0(?:atp|csp)-)[\w=+/-]{22,}'
      - '\b(?:dapi|xkeysib-|pul-|key-)[0-9a-f]{32}[\w-]*|\bdp\.(?:pt|st|ct)\.[\w.]{30,}|\b\w+\.atlasv1\.[\w=-]{40,}'
      - '\d:(AA[\w-]{33})'
      - '\bLS0tLS1CRUdJTiB(?:QUklWQVRF|SU0EgUFJJ|FQyBQUkl|PUEVOU1NI)[\w+/=]*'  # a private key's header, in base64
    needs: [whsec_, gocspx-, gsk_, xai-, pplx-, r8_, _v1_, shpat_, shpca_, shppa_, shpss_, hvs., hvb., dckr_pat_, lin_api_, sntry,
            glsa_, glc_, atatt3, sb_secret_, sbp_, pmak-, nrak-, pscale_, rubygems_, ops_eyj, sha256~, sq0, dapi, xkeysib-, pul-, key-, dp., atlasv1,
            ":aa", ls0tls1]
    reason: More prefixes, in a rule of their own so that a common word does not compile them all.
    samples:
      drop: [whsec_exampleexampleexampleexample]
      keep: [xai-sdk]
  - id: jwt
    action: mask
    match: '\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*'
    needs: [eyj]
    reason: A JSON web token is a credential for as long as it is valid.
    samples:
      drop: [eyJhbGciOiJub25lIn0.eyJzdWIiOiJ4In0.example]
      keep: [eyJ is how base64 JSON starts]
  - id: url-password
    action: mask
    match:
      - ':(?://|\\/\\/)[^\s/:"''<>]*:([^\s/]{4,})@[\w\[$({%<]'
      - '://([\w-]{24,})@'
      - '://[\w.-]+:(\d*[^\s\d/@"][^\s@"]{3,})@\w'
      - '\w:([^\s:]+)@(?:tcp|unix)\('
      - '(?:oracle:thin:|\bsqlplus (?:-\w+ )*)\w+/([^\s@]{4,})'
      - '(?i:%3A%2F%2F[\w.-]*%3A)([\w.~%-]{4,}?)%40'
      - '(?i:(?:passw(?:or)?d|secret|token|api_?key)%3D)([\w.~-]{8,})'
    unless:
      - &placeholder '\$[{(].*|\$[A-Za-z_]+\d?(?:\W.*)?|\$\d\b.*|#?\{.*|<.*>\W*|%[\w(]\w*\)?s?%?.?|%s\W.*|\[[\w ]*\]\W*|(?:\[masked\]|\.\.\.)\\[nr].*|REDACTED|:?[*x.X_-]+|.{0,12}\.\.\.\W*'
      - &own_name '(?i)(?:(?:your|new|old|user|proxy|client|x)[_-]?)?(?:pass(?:w(?:or)?d|phrase)?|pwd?|(?:(?:access|refresh|auth|api|secret|private|session)[_ -]?)*(?:secret|token|key))(?:[_-]here)?[^\w\s]*'
    needs: ["://", ':\/', "@tcp(", "@unix(", "oracle:", sqlplus, "%3a", "%3d"]
    reason: Connection strings and git remotes carry a password or token before the host.
    samples:
      drop: ["postgres://app:example@db.example.com/app"]
      keep: ["https://example.com:8443/path", "ssh://git@example.com/app.git", "http://localhost:4873/@scope/name"]
  - id: webhook
    action: mask
    match: '(?:hooks\.slack\.com/(?:services|workflows|triggers)|discord(?:app)?\.com/api/webhooks|/IncomingWebhook|\.(?:alchemy\.com|infura\.io)(?:/ws)?/v\d)/([\w/-]{20,})'
    needs: [hooks, incomingwebhook, alchemy.com, infura.io]
    reason: The path of a webhook or a hosted node is its only protection.
    samples:
      drop: ["https://hooks.slack.com/services/T000/B000/exampleexampleexample"]
      keep: ["https://example.com/hooks/list"]
  - id: header
    action: mask
    match:
      - '(?i:authorization)\\?["'']?[:=] *\\?["'']?(?i:basic|bearer|token|digest|apikey|api-key|key|negotiate|ntlm|ssws|bot|splunk) ([\w.~+/=-]{8,})'
      - '\bBearer ([\w.~+/-]{20,}=*)'
      - '(?i:cookie)["'']?: *["'']?([\w.-]+=[^\n"'']{4,})'
      - '(?i:\b(?:x-[\w-]*|private-)(?:key|token|secret)): *([\w.~+/=-]{8,})'
    unless:
      - *placeholder
      - *own_name
    needs: [authorization, bearer, cookie, "-key:", "-token:", "-secret:"]
    reason: Verbose HTTP clients print the headers that prove who is asking.
    samples:
      drop: ["> Authorization: Basic ZXhhbXBsZTpleGFtcGxl", "Cookie: session=example"]
      keep: [Authorization failed for user app, "authorization: AuthorizationHeader"]
  - id: variable
    action: mask
    match: '(?:(?:PASSW(?:OR)?D|PASSPHRASE|SECRET|TOKEN|(?:API|ACCESS|PRIVATE|ACCOUNT|SIGNING|ENCRYPTION|MASTER)_?KEY|CREDENTIALS?|MNEMONIC|SEED_PHRASE|(?:_|DB|SSH)PASS|_PWD?|_P(?:AT|SK))(?:_?(?:KEY|BASE|STRING|PROD(?:UCTION)?|STAGING|DEV|TEST|\d+))*|\bPASS|\bNEO4J_AUTH)=(?:\\"([^"\\\n]{3,})\\"|"((?:[^"\\\n]|\\.){3,})"|''([^''\n]{3,})''|([^\s"''=][^\s"'']{2,}))'
    unless:
      - *placeholder
      - &keyword '(?i)(?:none|null|nil|true|false|undefined|yes|off|include|omit|same-origin|required|optional)\W*'
      - &expression '[&*!(\[]*[A-Za-z_][A-Za-z_.]*(?:[(\[].*|->.*|\?\..*|\.[A-Za-z_]\w*[,;)}\]]+)'
      - '[\\`].*|[~.]?/[\w.-]+/[\w./-]+'  # an escape, a substitution, or the path of a file
    needs: [passw, passphrase, "pass=", pass_, _pw, secret, token, "key=", key_, credential, mnemonic, seed_, _pat=, _psk, neo4j_]
    reason: An environment variable that is named as a secret holds one, whatever it looks like.
    samples:
      drop: ["DB_PASSWORD=example", "API_KEY=\"an example\""]
      keep: ["TOKEN=$TOKEN", "MAX_TOKENS=4096", "PASSWORD_FILE=/run/secrets/db"]
  - id: parameter
    action: mask
    match:
      - '[?&](?i:[\w-]*(?:passw(?:or)?d|secret|api[_-]?key|token))=([^\s"''&#<)]{3,})'
      - '(?i:passw(?:or)?d|passphrase|secret|(?:api|access|secret|private|account|master)[_-]?key|[_.]pass|[_.;]pwd|(?:--|access|auth|api|refresh|bot)[_-]?token)=([^\s"''=][^\s"'']{2,})'
    unless:
      - *placeholder
      - *own_name
      - *keyword
      - *expression
      - &variable '[&*!(\[]*[A-Za-z_][A-Za-z_.]*[,:)}\]]+;?|(?:self|this|args|options|config|settings)\.[\w.]+;?|[a-z]+_(?:password|token|key)|[rbuf]|[\\`].*|\W+'
    needs: ["password=", "passwd=", "passphrase=", "secret=", "key=", "pass=", "pwd=", "token="]
    reason: A flag, a query or a connection string. In source code, a name followed by a comma or a bracket is a variable.
    samples:
      drop: ["--token=example", "host=db password=example dbname=app"]
      keep: ["def login(user=None, password=None):", "connect(password=password,", "if token==other:"]
  - id: quoted-setting
    action: mask
    match:
      - '(?i:(?:passw(?:or)?d|passphrase|secret|(?:api|access|secret|private|account|signing|encryption|master)[_-]?key|(?:db|smtp|mail|admin|user|root|ssh|become|sudo)_?p(?:ass|wd?)|["'']p(?:ass|wd)|\bpsk|(?:access|auth|api|refresh|bot|secret|github)[_-]?token)(?:[_-]?(?:key|base|string|prod(?:uction)?|staging|dev|test|\d+))*)\\?["'']?\]?(?:: [\w&]+)? *(?::=?|=>?) *(?:b|Some\()?(?:\\"([^"\\\n]{4,})\\"|"((?:[^"\\\n]|\\.){4,})"|''([^''\n]{4,})'')'
      - '(?:PASSWORD|SECRET|TOKEN|API_KEY|SECRET_KEY|_SALT|(?:AUTH|LOGGED_IN|NONCE)_KEY)["''], *["'']([^"''\n]{4,})["''] ?\)'
    unless:
      - *placeholder
      - *own_name
      - *keyword
      - &type '(?i)(?:\w*str(?:ing)?|\w+(?:private|public)key|bytes|bool(?:ean)?|number|unknown|object|text|any|value)\W*'
      - &sentence '(?:\S+ )*(?:the|an?|to|of|for|is|if|be|not|or) .* .*|.* .* (?:the|an?|to|of|for|is|if|be|not|or) .*'
      - '[\s,;+)].*|\[.*\]|[A-Z][a-z]*(?: \S+){2,}|.*[\s:=]|[A-Z]+(?:_[A-Z]+)+|(?i:x-[a-z-]+)|\w+://[^@]*'  # code between two strings, a sentence, or a name
    needs: [passw, passphrase, secret, token, key, _pass, _pw, bpass, ppass, lpass, npass, rpass, tpass, dbp, psk, _salt, "\"pass\"", "'pass'", pwd]
    reason: A string in JSON, a settings file or source code that is named as a secret.
    samples:
      drop: ["\"password\": \"hunter2\"", "api_key: str = \"hunter2\"", "define('DB_PASSWORD', 'hunter2');"]
      keep: ["token = next(tokens)", "PASSWORD = \"password\"", "pad_token = \"<pad>\""]
  - id: bare-setting
    action: mask
    match:
      - '(?i:(?:passw(?:or)?d|passphrase|secret|(?:api|access|secret|master)[_-]?key|(?:db|smtp|mail|admin|user|root|ssh|become|sudo)_p(?:ass|wd?)|(?:access|auth|api|refresh|bot|github)[_-]?token)(?:[_-](?:key|base|prod(?:uction)?|staging|dev|test|\d+))*): +([^\s"''=|>]\S{2,})(?: +#.*)?\r?$'
      # An indented assignment is source code.
      - '^(?:\S*[:|-]|\+| *\d+(?:\t|→|[:|] )|\S+Z |[\w.-]+ +\| )?[\w.-]*(?i:passw(?:or)?d|passphrase|secret|(?:api|access|secret|master)[_-]?key|_pass|_pwd?|(?:access|auth|api)[_-]?token) += *([^\s"''=|>]\S{2,})\r?$'
      - '^(?:.*[\d:|→])?[ \t+-]*[\w.-]*pass(?:word|phrase): +([a-z]+(?: [a-z]+){2,3})\r?$'
      - '(?i:passw(?:or)?d|passphrase|secret|token|(?:api|access|secret)[_-]?key): [|>][+-]?\r?\n(?:.*[\d:|→Z+-])?[ \t]+(\S+)\r?$'
    unless: &not_a_value
      - *placeholder
      - *own_name
      - *keyword
      - *expression
      - *variable
      - *type
      - '[&*(\[]*[A-Za-z_][\w.<>:]*[,;(\[{]|[A-Za-z_]+(?:\.[A-Za-z_]+)+|[A-Z][A-Za-z]*\d*[A-Za-z]*[a-z](?:Key|Token|Type|Ref|Config|Entity|Info|Field)|[A-Z]+(?:_[A-Z]+\d?){3,}|\d{1,4}[,;]|-?0x\w+[,;]?|\*?(?:base64|u?int\d+|[ui]\d+|sha\d+|utf8)\b.*'
      - *sentence
    needs: [passw, passphrase, secret, "token:", "token =", token_, "key:", "key =", key_, _pass, _pw]
    reason: The unquoted value that ends the line of a YAML or INI setting, unless it reads as a type, a variable or a description.
    samples:
      drop: ["aws_secret_access_key = exa/mple+0000", "password: hunter2", "JWT_SECRET: opensesame"]
      keep: ["password: str", "password = request.password", "Unexpected token: name"]
  - id: setting
    action: mask
    match: '(?i:passw(?:or)?d|passphrase|secret|api[_-]?key)["'']?(?:: *`?| += *`?| {2,}|\t| +[|│] +| +[?:]= *| → | (?:is|(?:is )?(?:generated )?for \S+): )([\w+/@!#%^*~-]*[A-Za-z][0-9@!#%^*][^\s"''`,;()\[\]{}]*)'
    unless: *not_a_value
    needs: [passw, passphrase, secret, api_key, api-key, apikey]
    reason: Anywhere in a line, a value with a digit or a sign in it, after the name of a secret.
    samples:
      drop: ["login failed with password: hunter2 for app"]
      keep: ["def login(password: str):"]
  - id: literal
    action: mask
    match:
      # After the name: a comma, a fallback, a comparison, a setter's bracket, a space, or a wrapper.
      - '(?i:passw(?:or)?d|passphrase|secret|(?:api|access|secret|private|signing)[_-]?key|(?:\b|access|auth|api|_)token)(?:["''], *|["'']?[\])]? *(?:\|\||\?[?:]|or|[!=]==?) *|\(| +| *:?= *(?:""|(?:\[\]byte|String::from|Secret\w*|Buffer\.from)\())["'']([^\s"'']{6,})["'']'
      - '(?i:passw(?:or)?d|secret|token|_key)" \{\s+(?:[^\n}]*\n){0,3}?.*\bdefault *= *"([^"\n]{6,})"'  # a Terraform variable
      - '(?i:passw(?:or)?d|secret|token|_key)"? += "[^"\n]*" -> "([^"\n]{6,})"'  # a Terraform plan
      - '(?:(?:\bauth=|BasicAuth|Credentials?|getConnection)\( *(?:[^,()\n]+, *)?["''][^"''\n]*["'']|jwt\.(?:sign|verify|encode|decode)\(\w+), *["'']([^"''\n]{6,})["'']'
      - 'ConvertTo-SecureString (?:-String )?["'']([^"''\n]{6,})["'']'
    unless:
      - *placeholder
      - '\D*|[\d.]*|\w+://[^@]*|[A-Za-z]+\d{0,4}(?:[_./:-]+[A-Za-z]*\d{0,4})+|(?i:sha|md|ed|utf|base|u?int|oauth|rsa|aes|pbkdf|password)\d+\w*'  # no digit, or a name
    needs: [passw, passphrase, secret, token, _key, -key, apikey, accesskey, privatekey, signingkey, "auth=(", basicauth, securestring,
            credential, getconnection, jwt.]
    reason: A string in source code that stands near the name of a secret and has a digit in it.
    samples:
      drop: ["db.setPassword(\"hunter2\");", "env.JWT_SECRET || 'hunter2'"]
      keep: ["fields = ['password', 'address_line_2']"]
  - id: long-key
    action: mask
    match:
      - '(?i:(?:public|pub|cache|primary|foreign|partition|idempotency|host)[_-]?key(?:token)?|integrity)["'']?(?: *[:=] *)["'']?[\w+/=%-]+()'
      - '(?i:(?:passw(?:or)?d|secret|token|credentials?|_pass|_pwd?)(?:[_-][a-z]+){0,2}\d?)\\?["'']?\]?(?: *(?::=?|\??=>?) *)\\?["''`]?([\w+/~-][\w.+/=%~-]{7,}[(\[]?)'
      - '(?:(?i:[_.-]key(?:-data)?|[_"]auth|authorization|[?&](?:key|sig|code)|[&-]signature|dockerconfigjson|dockercfg|sonar\.login|unseal key \d+|recovery key \d+)|[a-z]Key|Jwt\W+Key|::add-mask:)\\?["'']?(?: *(?::=?|=>?) *)\\?["'']?(?:base64:)?([\w+/-][\w.+/=%-]{15,}[(\[]?)'
      - '(?i:password|secret|token|api[ _-]?key)(?: is:?| +\||\t)? +([A-Za-z]{0,8}[0-9][\w+/=-]{18,})'
      - ':(\$(?:[156y]|2[aby]|apr1)\$[\w$./=]{20,})'
    unless:
      - '\D*|[\d.:T_-]+[A-Za-z]{0,3}|0x[0-9A-Fa-f]{1,16}[UL]*'  # no digit, or a number
      - '(?:(?:[A-Z]?[a-z]{2,}|[A-Z]{2,}|[_./=-]+[A-Za-z]?)(?:\d{1,5}(?:[a-z]_)?)?|[VL]\d)+[A-Z]?'  # words
      - '[A-Za-z_]\w{0,20}(?:\.[A-Za-z_]\w{0,30})+|[\w.]+[(\[]|\w+(?:Private|Public)Key'  # an attribute, a call or a type
    needs: [passw, secret, token, credential, _pass, _pw, key, auth, "sig=", "code=", signature, docker, ":$", sonar., add-mask]
    reason: A vague name, a table or a sentence is enough when the value looks random. So is a password hash.
    samples:
      drop: ["STRIPE_KEY=e8x4a2m7p1l0e8x4a2m7", Your API key is e8x4a2m7p1l0e8x4a2m7p1l0]
      keep: ["SORT_KEY=name", the token is missing, "token_type = TOKEN_UTF8_STRING"]
  - id: named-value
    action: mask
    match:
      - '(?i:<(?:string name="|(?:name|key)>)?[\w.-]*(?:passw(?:or)?d|passphrase|secret|token|(?:api|access|secret|private|account|master)[_.-]?key)(?:"|</\w+>\r?\n?[^<\n]*<(?:value|string))?>)([^<\n]{3,})</'
      - '(?i:\b(?:name|(?:parameter)?key)["'']? *[=:] *["'']?[\w./:-]*(?:passw(?:or)?d|passphrase|secret|token|(?:api|access|secret|private|account|master)[_-]?key)["'']?(?:,(?:\r?\n.*?| *)"type": *"\w+")?,?(?:\r?\n(?:.*?[^A-Za-z_\n])??| *)["'']?(?:parameter)?value["'']? *[=:] *)(?:"([^"\n]+)"|''([^''\n]+)''|(\S+))'
      - '"value": *"([^"\n]+)", *"(?:name|key)": *"\w*(?:PASSWORD|SECRET|TOKEN|_KEY)"'
      - '(?:"SecureString"|"sensitive": *true),(?:(?:\r?\n.*?| *)"type": *"\w+",)?(?:\r?\n.*?| *)"[Vv]alue": *"((?:[^"\\\n]|\\.)+)"'
    unless:
      - *placeholder
      - *own_name
      - *keyword
      - *expression
      - *variable
    needs: ["password>", "passwd>", "passphrase>", "secret>", "token>", "key>", "<string", "<value>", "value=", "value:", "value\":", "value':", "value ="]
    reason: XML elements, and the name and value pairs of container settings and secret stores. A line may start with a number or a path.
    samples:
      drop: ["<password>example</password>", "name: DB_PASSWORD\nvalue: example"]
      keep: ["name: LOG_LEVEL\nvalue: debug"]
  - id: statement
    action: mask
    match: '(?:(?i:\bpassword)|(?:IDENTIFIED|(?:''|user \w+) identified)(?i:(?: with \w+)? by)) ''([^''\n]{3,})''|(?:\bmachine \S+\s+login \S+\s+password|\b(?:requirepass|masterauth|rootpw|bindpw|auth_pass)|\bENV \w*(?:PASSWORD|SECRET|TOKEN|_KEY)|\bset [\w.]*(?:secret_access_key|_token|_authToken)) +([^\s$]\S{2,})'
    unless:
      - *placeholder
      - *own_name
    needs: ["password '", identified, "login ", requirepass, masterauth, rootpw, bindpw, auth_pass, "env ", "secret_access_key ", "_token ", "authtoken "]
    reason: SQL, .netrc, redis.conf and Dockerfiles put only a space after the name.
    samples:
      drop: ["CREATE USER app PASSWORD 'example';", "machine example.com login app password example"]
      keep: [password authentication failed]
  - id: flag
    action: mask
    match: '(?:--(?:[a-z]+-)*(?:password|passphrase|token|secret|api-key) +|-(?:store|key)pass +|\bpass(?:in|out)? pass:|\bsshpass -p *|\bsecret set \S+ (?:--body|-b) +|\bhtpasswd -\w*b\w* \S+ \S+ +)(?:"([^"$\n][^"\n]+)"|''([^''\n]+)''|([^\s"''$<\[-][^\s"'']{2,}))'
    unless:
      - *placeholder
      - *own_name
      - &prose '(?:and|or|is|to|for|with|the|flags?|options?|arguments?|string|value|are|was|must|can|instead|requires?|[A-Z_]+|[A-Z][a-z]+)\W*'  # help text
    needs: ["-pass", "-token ", "-secret ", "-api-key ", storepass, keypass, sshpass, "secret set", htpasswd]
    reason: Some programs take a password as an argument.
    samples:
      drop: ["deploy --token example"]
      keep: ["mkdir -p build", "deploy --token $TOKEN"]
  - id: login
    action: mask
    match: '\b(?:login|mongo\w*)\b[^\n|;]*? -p +(?:"([^"$\n][^"\n]+)"|''([^''\n]+)''|([^\s"''$<\[-][^\s"'']{2,}))'
    unless:
      - *placeholder
      - *own_name
      - *prose
    needs: [" -p "]
    reason: A one-letter flag is a password only after its program. One rule for several of these would take quadratic time on a long line.
    samples:
      drop: ["docker login -u app -p example"]
      keep: ["mkdir -p build"]
  - id: mysql
    action: mask
    match: '\bmysql\w*\b[^\n|;]*? -p(?:"([^"$\n][^"\n]+)"|''([^''\n]+)''|([^\s"''$<\[-][^\s"'']{2,}))'
    needs: [mysql]
    reason: The password is joined to -p. After a space comes the database.
    samples:
      drop: ["mysql -u app -pexample"]
      keep: ["mysql -u app -p shop"]
  - id: curl
    action: mask
    match: '\bcurl\b[^\n|;]*? (?:-u *|--user +)["'']?[^\s:]+:(?:"([^"$\n][^"\n]+)"|''([^''\n]+)''|([^\s"''$<\[-][^\s"'']{2,}))'
    unless:
      - *placeholder
      - *own_name
    needs: [curl]
    reason: The password follows the user and a colon.
    samples:
      drop: ["curl -u app:example https://example.com"]
      keep: ["curl -u app https://example.com"]
  - id: redis
    action: mask
    match: '\bredis-cli\b[^\n|;]*? -a +(?:"([^"$\n][^"\n]+)"|''([^''\n]+)''|([^\s"''$<\[-][^\s"'']{2,}))'
    needs: [redis-cli]
    reason: Here -a is the password, and -p the port.
    samples:
      drop: ["redis-cli -a example"]
      keep: ["redis-cli -p 6379"]
  - id: ldap
    action: mask
    match: '\bldap[a-z]+\b[^\n|;]*? -w +(?:"([^"$\n][^"\n]+)"|''([^''\n]+)''|([^\s"''$<\[-][^\s"'']{2,}))'
    needs: [" -w "]
    reason: Here -w is the password, and -W asks for it.
    samples:
      drop: ["ldapsearch -x -D cn=admin -w example"]
      keep: ["ldapsearch -x -W -D cn=admin", "grep -w ldap notes.txt"]
  - id: odbc
    action: mask
    match: '; ?(?i:pwd|password)=\{((?:[^}\n]|\}\})+)\}'
    unless: '[A-Za-z_.]*(?i:pass|pw|secret)[A-Za-z_]*|\w{0,2}|.*[(\[].*[)\]]'  # a template's variable
    needs: ["pwd={", "password={"]
    reason: A connection string puts braces round a password that may hold a semicolon.
    samples:
      drop: ["Driver={ODBC Driver 18};UID=app;PWD={ex;ample};"]
      keep: ["f'UID={user};PWD={db_password};'"]
  - id: sqlcmd
    action: mask
    match: '\bsqlcmd\b[^\n|;]*? -P *(?:"([^"$\n][^"\n]+)"|''([^''\n]+)''|([^\s"''$<\[-][^\s"'']{2,}))'
    needs: [sqlcmd]
    reason: Here -P is the password.
    samples:
      drop: ["sqlcmd -U sa -P example"]
      keep: ["sqlcmd -U sa"]
  - id: piped-password
    action: mask
    match: '\becho (?:-n )?["'']?([^\s"''$][^"''|\n]*[^\s"''|])["'']? *\|[^\n|]*(?:--password-stdin|--with-token|sudo -S|chpasswd)'
    needs: [password-stdin, with-token, "sudo -s", chpasswd]
    reason: What is piped into a login is its password.
    samples:
      drop: ["echo example | docker login --password-stdin"]
      keep: ["echo $TOKEN | docker login --password-stdin"]

# The output of these is neither stored nor pruned: only its size is logged. Case does not matter, and `*` is any text.
programs:
  # A program, and words that stand among its arguments in this order. After a ! stands one that swallows a piped secret.
  secret_commands: [
    'printenv *pass*', 'printenv *secret*', 'printenv *token*', 'printenv *key*', 'printenv *_pw*', 'printenv *credential*',
    'printenv *auth*', 'printenv *_dsn', 'printenv database_url',
    gh auth token, gh auth status --show-token, gh auth status -t, glab auth token, glab config get token,
    git credential fill, 'git credential-* get', 'docker-credential-* get', npm token create, 'npm config get *token*',
    'gcloud auth print-*-token', gcloud secrets versions access, gcloud config config-helper,
    az account get-access-token, az keyvault secret show, az keyvault secret download, az create-for-rbac,
    az credential show, az credential reset, az keys list, az show-connection-string,
    'aws secretsmanager *get-secret-value', aws secretsmanager get-random-password, aws ssm --with-decryption, aws kms decrypt,
    'aws get-*token', aws get-login-password, 'aws sts assume-role*', aws get-role-credentials, aws iam create-access-key,
    aws configure export-credentials, 'aws configure get *secret*', 'aws configure get *token*', aws generate-db-auth-token,
    vault read, vault kv get, vault token create, vault print token, vault login, vault operator init, bao read, bao kv get,
    op read, op item get, op inject, op signin, bw get, bw list items, bw unlock, lpass show, keepassxc-cli show,
    pass show, 'pass */*', gopass show, 'security find-*-password', secret-tool lookup, keyring get,
    doppler secrets, infisical secrets, infisical export, chamber read, chamber export,
    sops -d, sops --decrypt, sops decrypt, gpg -d, gpg --decrypt, 'gpg --export-secret-*', age -d, age --decrypt, age-keygen,
    ansible-vault view, 'rails credentials:show', rails secret, wg genkey, wg genpsk, openssl genrsa, openssl genpkey,
    'kubectl get secret* -o*', 'kubectl get secret* --output*', 'kubectl get -o* secret*', kubectl create token,
    kubectl config view --raw, kubectl view-secret, 'oc get secret* -o*', oc whoami -t, oc whoami --show-token,
    terraform output -raw, tofu output -raw, pulumi --show-secrets,
    'heroku auth:token', heroku config, 'heroku config:get', fly auth token, flyctl auth token, fly tokens create,
    netlify env:get, get-secret, get-azkeyvaultsecret, get-azaccesstoken,
    '!* --password-stdin', '!* --with-token', '!gh secret set', '!pbcopy', '!xclip', '!wl-copy', '!wc']
  # Words in the name of a variable whose value is a secret, for `echo $NAME`. An entry that starts with ! is an exception.
  secret_variables: [
    password, passwd, passphrase, _pass, _pw, secret, token, _key, apikey, credential, '!_count', '!_file', '!_path', '!max_']
  # Files that hold credentials, by the end of their path.
  secret_files: [
    .env, '.env.*', .envrc, secrets.env, .dev.vars, .netrc, _netrc, .pgpass, .my.cnf, .pypirc, .git-credentials, .htpasswd,
    .vault-token, .vault_pass, .aws/credentials, .docker/config.json, .kube/config, gh/hosts.yml, .gem/credentials,
    '.cargo/credentials*', credentials.json, .credentials.json, '*_credentials.json', 'client_secret*.json',
    'service*account*.json', .codex/auth.json, opencode/auth.json, oauth_creds.json, credentials.tfrc.json, etc/shadow,
    id_rsa, id_dsa, id_ecdsa, id_ed25519, '*.key', '*key.pem', '*.p12', '*.pfx', 'run/secrets/*',
    secrets/initialadminpassword, serviceaccount/token, huggingface/token, .token, '*token.txt', '*password.txt', '*secret.txt', '*_key.txt', '*.secret', secrets.json, secrets.toml,
    '!*.example', '!*.sample', '!*.template', '!*.dist', '!*.ts', '!*.js', '!*.md']
