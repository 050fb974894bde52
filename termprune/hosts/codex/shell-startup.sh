# Written by `termprune init codex`. Bash and zsh read this file before each command that Codex gives them.
# It hands test and build commands to termprune, inside Codex's sandbox and after Codex has checked its rules.

termprune_takes() {
    [ -n "${CODEX_TOOL_CALL_ID-}" ] && [ ! -t 1 ] || return
    # A shell that the command itself started may be writing to a pipe or a file.
    local parent=codex
    [ ! -r "/proc/$PPID/comm" ] || read -r parent <"/proc/$PPID/comm"
    case $SHLVL,$parent in 3,codex* | 3,bwrap) ;; *) return 1 ;; esac
    # Reads and searches are not worth starting Python for.
    local line=$1
    case $line in "cd "*" && "*) line=${line#* && } ;; esac
    case ${line%% *} in "" | cat | sed | awk | nl | head | tail | jq | rg | grep | ls | find | wc | git) return 1 ;; esac
}

termprune_line=${BASH_EXECUTION_STRING-}${ZSH_EXECUTION_STRING-}
case $termprune_line in
__CODEX_SNAPSHOT_*) ;; # Codex restores the person's environment here, and then starts the shell for the command
*)
    unset BASH_ENV ZDOTDIR
    if termprune_takes "$termprune_line"; then
        termprune_flags=-c
        { [[ -o login ]] || shopt -q login_shell; } 2>/dev/null && termprune_flags=-lc
        # termprune says "started" before it runs anything. If it declines, or is gone or broken, this shell goes on.
        {
            termprune_answer=$($program_for_shell hook --codex-shell "$0" $termprune_flags "$termprune_line" 3>&1 >&4 4>&-)
            termprune_status=$?
        } 4>&1 2>/dev/null
        [ "$termprune_answer" != started ] || exit $termprune_status
    fi
    [ -z "${ZSH_VERSION-}" ] || [ ! -r ~/.zshenv ] || . ~/.zshenv
    ;;
esac
unset -f termprune_takes
unset termprune_line termprune_flags termprune_answer termprune_status
