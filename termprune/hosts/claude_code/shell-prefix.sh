#!/usr/bin/env bash
# Written by `termprune init claude-code`. Remove it with `termprune uninstall claude-code`, not by hand:
# Claude Code starts every command through this file.
termprune_program=$program_for_shell

case $1 in
*" && pwd -P >| "*) ;;
*) exec bash -c "$1" ;; # a hook or an MCP server, not the Bash tool
esac

# termprune says "started" before it runs anything. If it does not (nothing is approved yet, or it is gone or
# broken), the command has not run, and runs here as it would without this file.
{ termprune_answer=$("$termprune_program" hook --shell-prefix "$1" 3>&1 >&4 4>&- 2>/dev/null); } 4>&1 2>/dev/null
termprune_status=$?
[ "$termprune_answer" = started ] && exit "$termprune_status"
exec "${SHELL:-bash}" -c "$1"
