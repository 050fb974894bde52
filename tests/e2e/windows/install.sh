#!/bin/sh
# Installs Wine, and Python for Windows with termprune's dependencies, into .cache/windows. Needs micromamba.
set -eu
root=$(cd "$(dirname "$0")/../../.." && pwd)
target=$root/.cache/windows

if ! command -v wine >/dev/null || ! command -v x86_64-w64-mingw32-ld >/dev/null; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get -o Acquire::Retries=3 update -qq
    apt-get -o Acquire::Retries=3 -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends \
        wine wine64 binutils-mingw-w64-x86-64
fi

# pip reads markers for the system that it runs on, so what only Windows needs is added here.
wanted=$(python3 -c 'import sys, tomllib; print(*tomllib.load(sys.stdin.buffer)["project"]["dependencies"], sep="\n")' \
    <"$root/pyproject.toml"; printf '%s\n' colorama pywin32 tzdata)
[ "$wanted" = "$(cat "$target/installed.txt" 2>/dev/null)" ] && exit
rm -rf "$target"
mkdir -p "$target/home"
echo "$wanted" >"$target/wanted.txt"

# Later versions of Python ask WMI about the system, which crashes Wine 8.
CONDA_OVERRIDE_WIN=10 micromamba create --yes --quiet --root-prefix "$target/mamba" --prefix "$target/python" \
    --channel conda-forge --platform win-64 python=3.11
python3 -m pip install --quiet --disable-pip-version-check --no-compile --upgrade --root-user-action ignore \
    --target "$target/python/Lib/site-packages" --platform win_amd64 --python-version 3.11 --only-binary :all: \
    --requirement "$target/wanted.txt" pip

# Modules written in Rust ask this library for random numbers. Wine 8 lacks it, but has the same function elsewhere.
printf 'LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$target/random.def"
x86_64-w64-mingw32-ld --shared --entry 0 -o "$target/python/bcryptprimitives.dll" "$target/random.def"

export HOME="$target/home" WINEPREFIX="$target/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
unshare --net --map-root-user sh -c 'wine winecfg -v win10 && wineserver --wait'
mv "$target/wanted.txt" "$target/installed.txt"
