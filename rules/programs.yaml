# What we know about programs by name. A `programs` section in any other rule file adds to these lists.
# A name is a program, then its subcommands, then perhaps one flag or operand. The longest name that fits decides.
programs:
  install: [
    npm install, npm i, npm ci, npm add, npm update, npm uninstall, pnpm install, pnpm i, pnpm add, pnpm update,
    pnpm remove, yarn install, yarn add, yarn upgrade, yarn remove, bun install, bun i, bun add, bun update, bun remove,
    pip install, pip uninstall, pip download, pip wheel, pipx install, uv sync, uv add, uv lock, uv remove,
    uv pip install, uv pip sync, uv tool install, poetry install, poetry add, poetry update, poetry lock,
    pipenv install, pdm install, conda install, conda create, conda update, conda env create, conda env update,
    mamba install, mamba create, micromamba install, micromamba create, apt install, apt update, apt upgrade, apt-get,
    apk add, apk update, dnf install, yum install, brew install, brew upgrade, brew update, gem install, bundle install,
    bundle update, composer install, composer update, composer require, cargo install, cargo fetch, cargo update,
    cargo add, go get, go install, go mod download, go mod tidy, dotnet restore, docker pull, docker push,
    docker compose pull, rustup install, rustup update, pod install, mix deps.get, terraform init, playwright install,
    deno install, setup.py install, setup.py develop, npm pack, npm publish, npm rebuild, npm dedupe, npm prune,
    npm link, pnpm publish, pnpm pack, yarn up, poetry remove, poetry sync, pipenv sync, pdm sync, pdm add, uv venv,
    apt remove, apt purge, dpkg -i, dnf upgrade, dnf update, yum update, zypper install, pacman -S, gem update,
    bundle add, composer create-project, composer remove, tofu init, flutter pub get, dart pub get, helm dependency,
    ansible-galaxy install, ansible-galaxy collection install, luarocks install, cpanm, opam install, conan install,
    vcpkg install, winget install, choco install, nuget restore, dotnet add, mix deps.update]
  test: [
    pytest, py.test, unittest, nosetests, nose2, tox, nox, jest, vitest, mocha, ava, tap, karma, jasmine,
    playwright test, cypress run, go test, gotestsum, ginkgo, cargo test, cargo nextest, ctest, rspec, phpunit, pest,
    mvn test, mvn verify, gradle test, gradle check, dotnet test, swift test, mix test, rake test, rake spec,
    rails test, bazel test, deno test, node --test, bats, prove, flutter test, dart test, zig test, manage.py test,
    setup.py test, meson test, sbt test, stack test, cabal test, hatch test, make test, make tests, make check,
    gmake test, gmake tests, gmake check, paratest, behave, cucumber, busted, robot, testthat, artisan test, ng test,
    react-scripts test, xcodebuild test, xcodebuild test-without-building, lein test, dune test, dune runtest,
    invoke-pester, npm t]
  build: [
    tsc, tsgo, vue-tsc, vite build, webpack, esbuild, rollup, parcel, next build, next lint, tsup, eslint, oxlint,
    biome, stylelint, ruff, mypy, pyright, basedpyright, ty check, flake8, pylint, black, isort, pre-commit,
    cargo build, cargo check, cargo clippy, cargo doc, rustc, go build, go vet, go generate, golangci-lint, staticcheck,
    make, gmake, cmake, ninja, meson, gcc, g++, cc, c++, clang, clang++, clang-tidy, javac, kotlinc, mvn, gradle, ant,
    sbt, bazel build, msbuild, dotnet build, dotnet publish, swift build, swiftc, xcodebuild, docker build,
    docker buildx build, docker compose build, podman build, rubocop, phpstan, shellcheck, hadolint, mix compile,
    zig build, flutter build, dart analyze, deno check, deno lint, stack build, cabal build, configure, sphinx-build,
    mkdocs build, uv build, poetry build, setup.py build, setup.py build_ext, pdflatex, latexmk, xelatex, lualatex,
    latex, tectonic, nix-build, nix build, nixos-rebuild, scons, autoreconf, gfortran, ghc, dune build, ng build,
    nuxt build, astro build, react-scripts build, dotnet pack, dotnet msbuild, mix deps.compile,
    ansible-lint, yamllint, markdownlint, cppcheck, psalm, phpcs, swiftlint, ktlint, flutter analyze, helm lint, tflint,
    prettier --check, buildah build, maturin build, maturin develop]
  logs: [
    journalctl, dmesg, docker logs, docker compose logs, docker compose up, docker-compose logs, docker-compose up,
    podman logs, kubectl logs, stern, heroku logs, pm2 logs, fly logs, adb logcat, gh run watch, gh run view --log,
    gh run view --log-failed, tail -f, tail -F]
  vcs: [git, gh, glab, hg, svn, jj]
  read: [
    cat, head, tail, sed, awk, nl, less, more, bat, tac, jq, yq, xxd, od, hexdump, strings, diff, cmp, comm, cut, sort,
    uniq, tr, column, zcat, man, base64, get-content, go doc, pydoc, git cat-file, type, git show-ref, format-hex,
    compare-object]
  search: [
    grep, egrep, fgrep, zgrep, rg, ag, ack, ast-grep, find, fd, ls, eza, tree, du, wc, stat, file, locate, dir,
    git grep, git ls-files, git ls-tree, select-string, get-childitem, findstr, where, whereis, get-item]

  # Version control that reports progress. The rest of it prints what was asked for.
  progress: [
    git clone, git fetch, git pull, git push, git gc, git repack, git commit, gh repo clone, git merge, git rebase,
    git cherry-pick, git revert, git submodule update, git lfs pull, git lfs fetch, git bisect, git stash, git checkout,
    git switch, git reset, git am]
  # With one of these flags, any program prints what was asked for. After a program's name, a flag holds for it alone.
  asking: [
    --help, --version, --collect-only, --co, --list, -list, --listTests, --showConfig, --diff, --dry-run, --dryrun,
    --explain, --print-config, --statistics, --coverage, --cov, -cover, -coverprofile, -bench, --bench, --benchmark,
    --durations, --profile-tests, --nocapture, --no-capture, --show-output, --tail, --lines, --fixtures, --markers,
    --setup-plan, --traceResolution, --extendedDiagnostics, pytest -s, pytest --capture, rspec --profile, make -n,
    make --just-print, make -p, ninja -n, ninja -t, gcc -E, gcc -M, gcc -MM, clang -E, cmake -L, cmake -E, ctest -N,
    tox -l, nox -l, ruff rule, ruff config, journalctl -n, ansible-playbook --check, apt-get --simulate,
    meson introspect, meson configure, xcodebuild -showBuildSettings, termprune cluster, kubectl get, helm get,
    cmake -LH, cmake -LA, cmake -LAH, tail -n]
  # A subcommand, target or script with one of these words in its name prints what was asked for.
  reports: [
    help, usage, list, ls, show, print, describe, inspect, info, status, stats, report, tree, graph, dependencies,
    insight, why, explain, outdated, audit, licenses, plan, diff, template, render, bench, benchmark, benchmarks,
    profile, coverage, cov, search, query, routes, tasks, doctor]
  # These print nothing of their own, or only a label.
  silent: [
    cd, pushd, popd, export, unset, set, source, ., 'true', 'false', ':', sleep, wait, exit, return, for, case,
    function, read, local, test, '[', '[[', mkdir, rm, rmdir, cp, mv, touch, chmod, ln, kill, pkill, trap, break,
    continue, echo, printf, pwd, tee, conda activate, git add, sed -i, sed --in-place, perl -i, perl -pi, chown, chgrp,
    install, mktemp, truncate, sync, umask, ulimit, shopt, hash, clear, cls, 'yes', which, whoami, hostname, uname,
    nproc, date, deactivate, nvm use, git init, git mv, git restore, node -v, npm -v, python -V, ruby -v, php -v,
    java -version, go version, set-location, push-location, pop-location, new-item, remove-item, copy-item, move-item,
    set-content, add-content, start-sleep, write-host, write-output, activate, activate.ps1, errorlevel, '@echo', rem,
    del, copy, chcp, foreach, time, exec]
  # After a pipe, these pick the part of the output that was asked for.
  narrowing: [
    head, tail, grep, egrep, fgrep, rg, sed, awk, jq, wc, cut, select-string, findstr, select-object, where-object,
    measure-object, foreach-object, more]
  searchers: [grep, egrep, fgrep, zgrep, rg, ag, ack, ast-grep, git grep, select-string, findstr]
  # Their columns are padded with spaces, and hold no source.
  tables: [ps, df, lsof, netstat, ss, docker ps, docker images, docker compose ps, pip list, uv pip list, conda list]

  # The word after one of these is part of the program's name.
  subcommands: [
    git, gh, glab, hg, svn, jj, npm, pnpm, yarn, bun, deno, pip, pipx, uv, poetry, pipenv, pdm, hatch, conda, mamba,
    micromamba, apt, apt-get, apk, dnf, yum, brew, gem, bundle, composer, cargo, rustup, go, dotnet, docker,
    docker-compose, podman, kubectl, helm, terraform, sbt, bazel, swift, mix, rake, rails, flutter, dart, zig, stack,
    cabal, meson, vite, next, playwright, cypress, ruff, ty, biome, turbo, nx, mise, just, task, pod, heroku, pm2, fly,
    adb, mkdocs, manage.py, setup.py, termprune, npm run, pnpm run, yarn run, bun run, deno task, mise run, turbo run,
    uv pip, uv tool, go mod, go tool, conda env, docker compose, docker buildx, gh pr, gh issue, gh run, gh repo,
    gh release, gh workflow, tofu, nix, ng, nuxt, astro, dune, opam, lein, conan, vcpkg, winget, choco, zypper,
    luarocks, maturin, artisan, react-scripts, ansible-galaxy, flutter pub, dart pub, ansible-galaxy collection,
    git stash, nx run]
  # Options before a subcommand that take a value.
  options: [
    -C, -c, -R, --repo, --git-dir, --work-tree, --prefix, --cwd, --dir, --filter, -F, -w, --workspace, -f, --file, -p,
    -pl, -n, --namespace, --context, --project, --directory, --manifest-path, --makefile, --justfile]
  # These take several goals in a row, and are named after the last.
  goals: [mvn, gradle]
  # These run a script of the project's, so only the words of the script's name hint at what it does.
  runners: [npm, pnpm, yarn, bun, deno, mise, just, task, turbo, nx, rake, make, gmake, mvn, gradle, sbt, composer]
  test_scripts: [test, tests, runtests, spec, e2e, doctest]
  build_scripts: [build, rebuild, compile, lint, typecheck, types, tsc, assemble, package, jar, install]
  # These are builds only as a whole name: `check:config` may print the configuration.
  plain_scripts: [check, verify, ci, all, clean, dist, docs, html, release, debug]

  # Each starts the command that follows it. Its options that take a value follow its name, then any operand.
  wrappers: [
    time, nohup, exec, command, builtin, corepack, bunx, pnpx, winpty, cross-env, unbuffer, poetry run, pipenv run,
    pdm run, hatch run, pipx run, bundle exec, rye run, bun x, pnpm exec, pnpm dlx, yarn exec, yarn dlx, npm exec,
    mise exec, xvfb-run, stdbuf, env -u -C, sudo -u -g, nice -n, timeout -s -k --signal DURATION,
    gtimeout -s -k --signal DURATION, npx -p --package, xargs -n -I -P -L -d -s -E, conda run -n --name -p --prefix,
    mamba run -n --name -p --prefix, micromamba run -n --name -p --prefix,
    uv run --with --from --python -p --project --directory --extra --group,
    uvx --with --from --python -p --project --directory --extra --group,
    uv tool run --with --from --python -p --project --directory --extra --group, call,
    wsl -d --distribution -u --user --cd, ionice -c -n, taskset -- CPUS, flock -w FILE, caffeinate, dotenv -e -f,
    doppler run -p -c, direnv exec -- FOLDER, pixi run -e, docker exec -e --env -u --user -w --workdir CONTAINER,
    podman exec -e --env -u --user -w --workdir CONTAINER, docker compose exec -e --env -u --user -w --workdir SERVICE,
    docker compose run -e --env -u --user -w --workdir -v -p SERVICE,
    docker run -e --env -u --user -w --workdir --env-file -v --volume -p --name --network --platform --mount IMAGE,
    kubectl exec -n --namespace -c POD]
  shells: [sh, bash, zsh, dash, ksh, fish, pwsh, powershell, cmd]
  # A call of one of these is named after the script or module that it runs.
  interpreters: [
    sh, bash, zsh, dash, ksh, fish, pwsh, powershell, python, py, pypy, node, tsx, ts-node, ruby, perl, php]
  # A version after the name is no part of it: python3.12, gcc-13.
  versioned: [python, pypy, pip, gcc, g++, clang, clang++]
  aliases: [
    gradlew gradle, mvnw mvn, gsed sed, ggrep grep, nodejs node, gc get-content, gci get-childitem, sls select-string,
    select select-object, measure measure-object, sl set-location, npm.ps1 npm, npx.ps1 npx, pnpm.ps1 pnpm,
    yarn.ps1 yarn, bazelisk bazel, mingw32-make make, composer.phar composer]

  # A large file with one of these extensions is source, however alike its lines are.
  sources: [
    py, pyi, js, jsx, cjs, mjs, ts, tsx, cts, mts, go, rs, c, h, cpp, hpp, cc, cs, java, kt, swift, rb, php, scala, lua,
    sh, vue, svelte, md]
  # Where the host gives no exit code, a line that matches one of these patterns shows that the command failed.
  failures:
    - '^(Traceback \(most recent call last\)|panic: |thread ''.*panicked at|Exception in thread |Segmentation fault)'
    - '^(FAIL(ED)?\s|--- FAIL:|npm (ERR!|error)|make\S*: \*\*\*|\S* ?##\[error\]|BUILD FAILED|\[\w+\] BUILD FAILURE)'
    - '(exited with|exit code|exit status):? (code )?[1-9]\d*\b'
  # A summary that matches one of these counts at least one failure.
  failure_counts:
    - '(?i)\b[1-9]\d* (failed|failing|failures?|errors?)\b'
    - '(?i)\b(fail|failed|failures|errors)[:=] ?[1-9]'
  # A line that matches one of these tells of work being done. Output that is mostly many such lines is no result.
  narration:
    - '^(\S*\d\S* +){0,3}\W*(INFO|DEBUG|TRACE)\b'
    - '^[\W\d]*(?i:add|apply|build|check|clean|collect|compil|convert|copy|creat|delet|download|extract|fetch)ing:? '
    - '^[\W\d]*(?i:generat|import|index|inflat|install|link|load|migrat|pars|prepar|process|pull|read|remov)ing:? '
    - '^[\W\d]*(?i:render|resolv|runn|sav|scann|seed|send|sync|test|unpack|updat|upload|verify|wait|writ)ing:? '
    - '^[\W\d]*(?i:applied|compiled|converted|copied|downloaded|imported|indexed|loaded|migrated|processed|uploaded) '
    - '(?i)\.\.\. ?(ok|done)\b|[a-z]{3}ing \S+\.\.\.|^(ok|skipping): |^\++ [a-z\[]|\d+%\|.*\| *\d'
  # These flags change only how a check reports, so two runs that differ in them check the same thing.
  output_flags: ['^-[qvxs]+$', '^--(quiet|verbose|silent|(no-)?colou?r(=.*)?|tb=.*|reporter=.*)$']
  # These print a file with a padded number before each line.
  numbering: [nl, cat -n]
  # These print the answer to a query, whose JSON may be compacted. A file that is printed stays as it is.
  queries: [jq, yq]
  # These flags of test runners pick some of the tests, so a pass without them covers a run with them.
  test_filters: [-k, -m, -run, -t, -g, --grep, --filter, --testNamePattern, --test-name-pattern, --lf, --last-failed, --]
  # Lines that start a definition or a section. They stay when a large file is cut.
  definitions:
    - '^(\t| {0,4})((export|default|pub(\(\w+\))?|public|private|protected|static|async|abstract|final) )*(def|class|func|function|fn|interface|struct|enum|trait|impl|module|namespace|type) [\w(<]'
    - '^(export |#{1,3} \w|\[[\w.-]+\]$)'
    - '^(\t| {2,4})(public|private|protected) .*\('
  # Paths of generated and third-party files, which go first when a diff, a search or a listing is cut.
  generated:
    - '(^|/)(node_modules|vendor|dist|\.git|\.venv|venv|site-packages|__pycache__|\.next|__snapshots__|generated)/'
    - '(\.lock|-lock\.json|-lock\.yaml|\.lockfile|shrinkwrap\.json|go\.sum)$'
    - '(\.min\.js|\.min\.css|\.map|\.snap|\.pb\.go|_pb2\.py|[._]generated\.\w+|\.gen\.\w+)$'
