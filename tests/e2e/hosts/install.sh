#!/bin/sh
# Installs the five agent CLIs, at the versions the adapters were written against, into .cache/hosts.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
target=$here/../../../.cache/hosts

# bubblewrap and socat make Claude Code's sandbox; ip and unshare make the tests' network namespace.
for program in bwrap socat ip unshare git rg make zsh; do
    if ! PATH=/usr/bin:/bin:/usr/sbin command -v "$program" >/dev/null; then
        export DEBIAN_FRONTEND=noninteractive
        apt-get -o Acquire::Retries=3 update -qq
        apt-get -o Acquire::Retries=3 -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends \
            bubblewrap socat iproute2 util-linux git ripgrep make zsh
        break
    fi
done

cmp -s "$here/package.json" "$target/installed.json" && exit
rm -f "$target/installed.json"
mkdir -p "$target/home"
cp "$here/package.json" "$target/package.json"

# An agent's install script may start the agent, so of the real home only npm's own settings and cache stay in sight.
npm_config_userconfig=$(npm config get userconfig)
npm_config_cache=$(npm config get cache)
export npm_config_userconfig npm_config_cache HOME="$target/home"
unset $(env | grep -Eo '^(XDG_|ANTHROPIC_|CLAUDE|CODEX_|OPENAI_|GEMINI_|COPILOT_|OPENCODE)\w*')

install_agents() {
    rm -rf "$target/node_modules"
    npm install --prefix "$target" --no-audit --no-fund --no-package-lock --fetch-retries 5 || return
    # npm skips a platform's binary that it fails to download, and still succeeds.
    for agent in claude codex gemini copilot opencode; do
        unshare --net --map-root-user env -i HOME="$HOME" PATH="$PATH" "$target/node_modules/.bin/$agent" --version || return
    done </dev/null
}
install_agents || install_agents
cp "$here/package.json" "$target/installed.json"
