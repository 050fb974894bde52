#!/usr/bin/env bash
# Written by `termprune init claude-code`. Remove it with `termprune uninstall claude-code`, not by hand:
# Claude Code starts every command through this file.
termprune_program=$program_for_shell

case $1 in
*" && pwd -P >| "*) ;;
*) exec bash -c "$1" ;; # a hook or an MCP server, not the Bash tool
esac

# The command writes straight to Claude Code's file. Only this script's own errors are silenced.
exec 3>&2 2>/dev/null
"${SHELL:-bash}" -c "$1" 2>&3 3>&-
termprune_status=$?

# Claude Code is about to discard most of a long failure, so termprune takes a copy first.
if [ $termprune_status != 0 ] && [ -n "$(find -L /dev/fd/3 -size +9900c)" ]; then
    "$termprune_program" hook --copy-failure "$1" </dev/null
fi
exit $termprune_status
