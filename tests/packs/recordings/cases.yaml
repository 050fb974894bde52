# Output of the real tools on small generated projects; long ones are trimmed. `needed` is model-labelled.
bun-test:
  command: bun test
  exit_code: 1
  packs: [bun]
  needed: [(fail) refund > rounds down, '- "total": 90', '+ "total": 100', 'test/refund.test.js:16:43', 71 pass, 1 fail]
  noise: (pass) cart
cargo-borrow:
  command: cargo build --offline
  exit_code: 101
  packs: [cargo]
  needed: ['error[E0382]: borrow of moved value: `name`', 'src/lib.rs:15:5', value moved here, could not compile `shop`]
  noise: Compiling tax
cargo-json:
  command: cargo build --offline --message-format=json
  exit_code: 101
  packs: [cargo]
  needed: ['borrow of moved value: `name`', 'src/lib.rs:15:5', could not compile `shop`]
  noise: compiler-artifact
cargo-test-fail:
  command: RUST_BACKTRACE=1 cargo test --offline
  exit_code: 101
  packs: [cargo]
  needed: ['refund_tests::rounds_down', 'src/lib.rs:57:24', 'left: 100', 'right: 90', 71 passed; 1 failed]
  noise: cart_tests::keeps_the_order
cmake-missing:
  command: cmake -S . -B build
  exit_code: 1
  packs: [cmake]
  needed: ['CMakeLists.txt:8 (find_package)', package configuration file provided by "Snappy", Configuring incomplete]
  noise: Detecting C compiler
cmake-template:
  command: cmake -S . -B build && cmake --build build
  exit_code: 2
  packs: [cmake, gcc, make]
  needed: ['src/sorted.cpp:5:12', no match for ‘operator<’ (operand types are ‘Line’ and ‘Line’), 'sorted.cpp.o] Error 1']
  noise: Building C object
conda-create:
  command: conda create -y -p ./env --override-channels -c conda-forge jq xz
  exit_code: 0
  packs: [conda]
  needed: ['environment location: /home/dev/shop/env', 'Executing transaction: ...working... done']
  noise: conda-forge/linux-64::libgomp
ctest-gtest:
  command: ctest --test-dir build --output-on-failure
  exit_code: 8
  packs: [ctest]
  needed: [refund.rounds_down, 'src/t.cpp:24', 'Which is: 100', 1 tests failed out of 12]
  noise: Start 11
eslint-json:
  command: eslint src -f json
  exit_code: 1
  packs: [eslint]
  needed: [src/stock.js, '''rate'' is not defined', no-undef]
  noise: fixableErrorCount
eslint-stylish:
  command: eslint src
  exit_code: 1
  packs: [eslint]
  needed: [src/stock.js, '2:36 error ''rate'' is not defined', '24 problems (1 error, 23 warnings)']
git-conflict:
  command: git merge topic
  exit_code: 1
  packs: [git]
  needed: [Merge conflict in stock.txt, Automatic merge failed]
go-json-build:
  command: go test -json ./...
  exit_code: 1
  packs: [go]
  needed: ['tax/tax.go:2:26: undefined: rates', '--- FAIL: TestTotal/rounds_down', 'refund_test.go:17: total = 100, want 90']
  noise: === RUN
go-verbose:
  command: go test -v ./...
  exit_code: 1
  packs: [go]
  needed: ['--- FAIL: TestTotal/rounds_down', 'refund_test.go:17: total = 100, want 90', FAIL example.com/shop/refund]
  noise: === RUN
golangci:
  command: golangci-lint run
  exit_code: 1
  packs: [golangci-lint]
  needed: [Error return value of `os.Chdir` is not checked, 'stock/stock.go:9:6: func stale is unused', 4 issues]
gradle-test:
  command: gradle --offline --no-daemon test
  exit_code: 1
  packs: [gradle, junit]
  needed: [RefundTest > rounds_down FAILED, 'expected:<90> but was:<100>', 'RefundTest.java:8', '72 tests completed, 1 failed']
  noise: CartTest > keeps_the_order
jest-fail:
  command: npm test
  exit_code: 1
  packs: [jest]
  needed: [refund › rounds down, '- "total": 90', '+ "total": 100', 'test/refund.test.js:15:43', '1 failed, 71 passed, 72
      total']
  noise: PASS test/cart
junit5-console:
  command: java -cp "out:lib/*" org.junit.platform.console.ConsoleLauncher --scan-classpath out
  exit_code: 1
  packs: [junit]
  needed: ['RefundTest:rounds_down', 'expected:<90> but was:<100>', 'RefundTest.java:8', 1 tests failed]
  noise: CartTest ✔
make-missing-rule:
  command: make
  exit_code: 2
  packs: [make]
  needed: ['No rule to make target ''src/zones.o'', needed by ''shop''']
  noise: src/cart.o
maven-compile:
  command: mvn -o -B compile
  exit_code: 1
  packs: [maven]
  needed: ['Cart.java:[3,24] cannot find symbol', variable cents, BUILD FAILURE]
  noise: Scanning for projects
maven-test:
  command: mvn -o -B test
  exit_code: 1
  packs: [maven]
  needed: [rounds_down, 'expected:<90> but was:<100>', 'RefundTest.java:8', 'Tests run: 72, Failures: 1', BUILD FAILURE]
  noise: shop.CartTest
micromamba-ok:
  command: micromamba create -y -p ./env -c conda-forge jq xz make
  exit_code: 0
  packs: [conda]
  needed: ['Install: 11 packages', Transaction finished]
  noise: Linking libgomp
mocha-fail:
  command: mocha
  exit_code: 1
  packs: [mocha]
  needed: ['rounds down:', 'AssertionError [ERR_ASSERTION]', 'total: 90', 'test/refund.test.js:16:12', 71 passing, 1 failing]
  noise: ✔ keeps the order
mypy-two:
  command: mypy --strict --pretty shop
  exit_code: 1
  packs: [mypy]
  needed: ['shop/stock.py:5: error: Name "rate" is not defined', Returning Any from function, Found 2 errors]
ninja-clang:
  command: ninja -C build
  exit_code: 1
  packs: [ninja]
  needed: ['wallet.c:2:37: error: no member named ''cent''', 'did you mean ''cents''?', 'ninja: build stopped']
  noise: src/cart.c.o
node-tap:
  command: node --test test/
  exit_code: 1
  packs: [node-test]
  needed: [not ok 5 - rounds down, '+ total: 100', '- total: 90', 'test/refund.test.js:16:12', '# fail 1']
  noise: 'Subtest: cart'
npm-eresolve:
  command: npm install
  exit_code: 1
  packs: [npm]
  needed: [ERESOLVE unable to resolve dependency tree, 'Found: react@18.3.1', peer react@"^19.3.1" from react-dom@19.3.1]
npm-json:
  command: npm install --json
  exit_code: 0
  packs: [npm]
  needed: ['"added": 114']
  noise: node_modules/express
pip-build-fail:
  command: .venv/bin/pip install .
  exit_code: 1
  packs: [pip]
  needed: ['c.c:1:10: fatal error: snappy-c.h: No such file or directory', Failed building wheel for fast]
  noise: copying fast/cart.py
pip-ok:
  command: .venv/bin/pip install flask requests rich httpx
  exit_code: 0
  packs: [pip]
  needed: [Successfully installed, flask-3.1.3]
  noise: Downloading
pnpm-peer:
  command: pnpm install
  exit_code: 0
  packs: [pnpm]
  needed: ['unmet peer react@^19.3.1: found 18.3.1', react-dom 19.3.1, Done in 3s]
  noise: 'Progress: resolved'
poetry-conflict:
  command: poetry install
  exit_code: 1
  packs: [poetry]
  needed: ['requests (2.25.1) which depends on urllib3 (>=1.21.1,<1.27)', version solving failed]
poetry-ok:
  command: poetry install
  exit_code: 0
  packs: [poetry]
  needed: ['16 installs, 0 updates']
  noise: Installing jinja2
pytest-short:
  command: pytest -v --tb=short
  exit_code: 1
  packs: [pytest]
  needed: ['tests/test_refund.py:16', assert 100 == 90, 'shop.py:6', 'JSONDecodeError: Expecting property name enclosed in
      double quotes', '2 failed, 71 passed']
  noise: PASSED
ruff-concise:
  command: ruff check --select F --output-format concise .
  exit_code: 1
  packs: [ruff]
  needed: ['shop/stock.py:5:16: F821 Undefined name `rate`', '`os` imported but unused', Found 13 errors]
tsc-nested:
  command: tsc --noEmit --strict --typeRoots none --lib es2020 src/*.ts
  exit_code: 2
  packs: [tsc]
  needed: ['src/stock.ts(4,14): error TS2322', Type 'string' is not assignable to type 'number', implicitly has an 'any' type]
unittest-import:
  command: python -m unittest -v
  exit_code: 1
  packs: [unittest]
  needed: [No module named 'carriers', 'test_zone.py", line 1', 'AssertionError: 100 != 90', 'test_refund.py", line 12', 'FAILED
      (failures=1, errors=1)']
  noise: CartTests
uv-conflict:
  command: uv lock
  exit_code: 1
  packs: [uv]
  needed: ['requests==2.25.1 depends on urllib3>=1.21.1,<1.27', your project depends on urllib3>=2.2]
uv-sync-ok:
  command: uv sync
  exit_code: 0
  packs: [uv]
  needed: [Installed 25 packages]
  noise: jinja2
vite-fail:
  command: vite build
  exit_code: 1
  packs: [vite]
  needed: [Could not resolve "./zones.js" from "src/stock.js"]
vite-ok:
  command: vite build
  exit_code: 0
  packs: [vite]
  needed: [built in 179ms]
  noise: assets/coupon
vitest-fail:
  command: vitest run --reporter=verbose
  exit_code: 1
  packs: [vitest]
  needed: [refund > rounds down, '- "total": 90', '+ "total": 100', 'test/refund.test.js:16:43', 1 failed | 71 passed (72)]
  noise: cart > keeps the order
vitest-json:
  command: vitest run --reporter=json
  exit_code: 1
  packs: [jest]
  needed: [rounds down, 'to deeply equal { total: 90', 'test/refund.test.js:16:43']
  noise: ancestorTitles
webpack-fail:
  command: webpack --mode production --stats-error-details
  exit_code: 1
  packs: [webpack]
  needed: ['./src/stock.js 1:0-35', Can't resolve './zones.js', compiled with 1 error]
  noise: '[code generated]'
yarn-add:
  command: yarn add express@4 request react@18 react-dom@19
  exit_code: 0
  packs: [yarn]
  needed: [incorrect peer dependency "react@^19.3.1", Saved 92 new dependencies]
  noise: safer-buffer
esbuild-fail:
  command: esbuild src/*.js --bundle --outdir=dist
  exit_code: 1
  packs: [esbuild]
  needed: [Could not resolve "./zones.js", 'src/stock.js:1:22']
apt-missing:
  command: apt-get install -s -y nginx postgresql-9.1
  exit_code: 100
  packs: [apt]
  needed: ['E: Package ''postgresql-9.1'' has no installation candidate']
biome-check:
  command: biome check src
  exit_code: 1
  packs: [biome]
  needed: ['src/stock.js:4:2 lint/suspicious/noDebugger', Using == may be unsafe, src/tax.js format, This import is unused,
    Found 5 errors]
pytest-rA-pass:
  command: pytest -rA -k "not rounds and not load"
  exit_code: 0
  packs: [pytest]
  needed: ['60 passed, 13 deselected']
  noise: PASSED
tofu-plan:
  command: tofu plan -var rate=2
  exit_code: 0
  packs: [terraform]
  needed: [terraform_data.db must be replaced, triggers_replace = 1 -> "2", 'Plan: 1 to add']
  noise: Refreshing state
terraform-apply-fail:
  command: terraform apply -auto-approve
  exit_code: 1
  packs: [terraform]
  needed: [local-exec provisioner error, on main.tf line 53, 'psql-missing: not found']
  noise: Refreshing state
ansible-fail:
  command: ansible-playbook -i hosts site.yml -e strict=1
  exit_code: 2
  packs: [ansible]
  needed: ['TASK [Read the licence]', '/etc/shop/licence: No such file', 'changed: [web-2]', failed=1]
  noise: 'skipping: [web-1]'
rspec-fail:
  command: rspec --format documentation --backtrace
  exit_code: 1
  packs: [rspec]
  needed: ['expected: 10.84', 'got: 10.83', 'shop_spec.rb:63', unexpected token at, '39 examples, 2 failures']
minitest-fail:
  command: ruby test/shop_test.rb -v
  exit_code: 1
  packs: [minitest]
  needed: ['Expected: 1084', 'shop_test.rb:39', undefined method `fetch', 38 runs]
  noise: test_audit_adds
bundler-ok:
  command: bundle install --local
  exit_code: 0
  packs: [bundler]
  needed: [Bundle complete!]
  noise: Using rexml
phpunit-fail:
  command: phpunit tests
  exit_code: 2
  packs: [phpunit]
  needed: [Division by zero, 'ShopTest.php:6', '''total'' => 1083', 'Tests: 702']
  noise: 126 / 702
composer-ok:
  command: composer install
  exit_code: 0
  packs: [composer]
  needed: [12 installs]
  noise: Locking shop/basket
mix-test-fail:
  command: mix test --trace
  exit_code: 2
  packs: [mix]
  needed: ['left: 1083', 'right: {:ok, 30}', 'shop_test.exs:43', '38 tests, 2 failures']
  noise: test audit removes
latex-fail:
  command: latexmk -pdf -interaction=nonstopmode talk.tex
  exit_code: 12
  packs: [latex]
  needed: [Undefined control sequence, 'l.2 ...}', (./talk.tex, Citation `rates']
  noise: size10.clo
configure-fail:
  command: STRICT=1 ./configure
  exit_code: 1
  packs: [configure, make]
  needed: [-ltariff... no, a required library was not found]
  noise: checking for stdio.h
meson-missing:
  command: meson setup b2
  exit_code: 1
  packs: [meson]
  needed: [Dependency "tariff" not found, 'meson.build:23']
  noise: limits.h
asan-overflow:
  command: ./shop
  exit_code: 1
  packs: [sanitizers, gcc]
  needed: [heap-buffer-overflow, 'a.c:3', 0 bytes to the right of 8-byte region, allocated by thread T0]
  noise: Heap left redzone
tsan-race:
  command: setarch -R ./race
  exit_code: 66
  packs: [sanitizers, gcc]
  needed: [data race, 't.c:4', 't.c:3', global 'total']
tox-fail:
  command: tox -v
  exit_code: 1
  packs: [tox]
  needed: [No module named tabnanny_missing, 'lint: FAIL code 1']
  noise: add activators
nix-fail:
  command: nix-build
  exit_code: 100
  packs: [nix]
  needed: ['tariff.h: No such file', shop-1.0.drv' failed]
  noise: '  /nix/store/3rlqv6'
git-commit:
  command: git add -A && git commit -m "Add rate tables"
  exit_code: 0
  packs: [git]
  needed: [run ./tools/regen before you push, df68dfa, 36 files changed]
  noise: create mode
git-push:
  command: git push --progress -u origin HEAD
  exit_code: 0
  packs: [git]
  needed: ['https://git.example.com/shop/reviews/new', '[new branch]']
git-pull:
  command: git pull
  exit_code: 0
  packs: [git]
  needed: [df68dfa..76207cc, 25 files changed]
  noise: create mode
playwright-fail:
  command: npx playwright test --reporter=list
  exit_code: 1
  packs: [playwright]
  needed: ['"total": 1083', 'shop.spec.js:27:22', 24 passed]
  noise: basket removes
turbo-fail:
  command: npx turbo run build --continue
  exit_code: 1
  packs: [turbo]
  needed: [Cannot find module './rates', refund#build]
next-fail:
  command: npx next build
  exit_code: 1
  packs: [next]
  needed: [prerendering page "/refund", Cannot read properties of null, 'app/refund/page.tsx:1:59']
dotnet-fail:
  command: dotnet build -v n
  exit_code: 1
  packs: [dotnet]
  needed: ['rate.cs(1,22): error CS0103', Build FAILED, 1 Error(s)]
  noise: /noconfig
psql-seed:
  command: psql -f seed.sql
  exit_code: 0
  packs: [psql]
  needed: [Key (id)=(2) already exists, 'LINE 1: SELECT nme', UPDATE 2, (2 rows)]
  noise: old_wallet
kubectl-apply:
  command: kubectl apply -f all.yaml
  exit_code: 1
  packs: [kubectl]
  needed: [basket-a configured, 'Invalid value: 99999']
helm-install:
  command: helm upgrade --install shop ./shop --debug --wait --timeout 8s
  exit_code: 1
  packs: [helm]
  needed: [Deployment/default/shop not ready]
