"""The last list that has yet to be read from the rulebook."""

INTERPRETERS = frozenset(
    [
        "sh",
        "bash",
        "zsh",
        "dash",
        "ksh",
        "fish",
        "pwsh",
        "powershell",
        "python",
        "py",
        "pypy",
        "node",
        "tsx",
        "ts-node",
        "ruby",
        "perl",
        "php",
    ]
)
