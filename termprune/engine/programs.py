"""The shape of what the rule files know about programs."""

from typing import NamedTuple

NOISY = ("test", "build", "install", "logs")
FAMILIES = (*NOISY, "vcs", "read", "search")
PATTERN_LISTS = ("output_flags", "failures", "failure_counts", "narration", "definitions", "generated")


class Programs(NamedTuple):
    """The lists in the rule files' `programs` sections. rules/programs.yaml says what each one means."""

    install: frozenset[str]
    test: frozenset[str]
    build: frozenset[str]
    logs: frozenset[str]
    vcs: frozenset[str]
    read: frozenset[str]
    search: frozenset[str]
    progress: frozenset[str]
    asking: frozenset[str]
    reports: frozenset[str]
    silent: frozenset[str]
    narrowing: frozenset[str]
    searchers: frozenset[str]
    tables: frozenset[str]
    subcommands: frozenset[str]
    options: frozenset[str]
    goals: frozenset[str]
    runners: frozenset[str]
    test_scripts: frozenset[str]
    build_scripts: frozenset[str]
    plain_scripts: frozenset[str]
    wrappers: frozenset[str]
    shells: frozenset[str]
    interpreters: frozenset[str]
    versioned: frozenset[str]
    aliases: frozenset[str]
    sources: frozenset[str]
    numbering: frozenset[str]
    queries: frozenset[str]
    test_filters: frozenset[str]
    output_flags: frozenset[str]
    failures: frozenset[str]
    failure_counts: frozenset[str]
    narration: frozenset[str]
    definitions: frozenset[str]
    generated: frozenset[str]
    secret_commands: frozenset[str]
    secret_variables: frozenset[str]
    secret_files: frozenset[str]
    instruction_files: frozenset[str]
    shell_tools: frozenset[str]
    report_tools: frozenset[str]
    answer_tools: frozenset[str]
    instructions_tools: frozenset[str]
    read_tools: frozenset[str]
    edit_tools: frozenset[str]
    search_tools: frozenset[str]
    list_tools: frozenset[str]

    def family_of(self, name: str) -> str:
        return next((family for family in FAMILIES if name in getattr(self, family)), "")
