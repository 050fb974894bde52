"""Splits a shell line into pipelines of words: enough to tell what it runs, never used to run it.

Hosts do not say which shell ran a line, so one reader serves sh, PowerShell and cmd. A backslash before a letter or
a digit is taken as part of a Windows path, and a backtick or a caret may continue a line.
"""

import re
from typing import NamedTuple

MAX_LENGTH = 100_000  # characters; what follows is not looked at

_TOKEN = (
    r"""(?P<space>(?:[ \t\r]|[\\`^]\r?\n)+)|(?P<redirect>\d?(?:<<<|<<-?|>>|>&|<&|>\||[<>](?!\())|&>>?)"""
    r"""|(?P<open>[$<>]\()|(?P<operator>&&|\|\||\|&|[|;&\n()])|'(?P<single>[^']*)'?|(?P<quote>")"""
    r"""|(?P<text>[^ \t\r\n'"\\`|;&()<>$]+|\$|\\(?=\w|\.\w))|\\(?P<escaped>.?)|(?P<backticks>`[^`]*`?)"""
)
_PLAIN = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 -_./=:,@+")
_NESTING = r"""\\.|\$\(|(?<!<)<<-?[ \t]*['"\\]?(\w+)['"]?|[()"'\n]"""


class Stage(NamedTuple):
    """One command of a pipeline, without its quotes and redirections."""

    words: list[str]
    to_file: bool  # its standard output goes to a file


class Line(NamedTuple):
    pipelines: list[list[Stage]]
    simple: bool  # one command: no pipe, redirection, list or substitution


def parse(text: str) -> Line:
    """Never raises: an unclosed quote or bracket runs to the end."""
    if text.strip() and len(text) <= MAX_LENGTH and _PLAIN.issuperset(text):  # spares a hook compiling the patterns
        return Line([[Stage(text.split(), False)]], True)
    splitter = _Splitter(text[:MAX_LENGTH].strip().removeprefix("\ufeff"))
    splitter.read()
    return Line(splitter.pipelines, splitter.simple and len(text) <= MAX_LENGTH)


class _Splitter:
    def __init__(self, text: str) -> None:
        self.text = text
        self.pipelines: list[list[Stage]] = []
        self.simple = True
        self.stages: list[Stage] = []
        self.words: list[str] = []
        self.pieces: list[str] = []  # of the word being read
        self.redirect = ""  # the operator waiting for its target
        self.to_file = False
        self.heredocs: list[str] = []

    def read(self) -> None:
        match_token = re.compile(_TOKEN, re.S).match
        at = 0
        while token := match_token(self.text, at):
            at = self._take(token)
        self._end_command(";")

    def _take(self, token: re.Match[str]) -> int:
        """Uses one token and returns where the next starts."""
        kind, end = token.lastgroup or "", token.end()
        value = token[kind]
        if kind == "text" and value.startswith("#") and not self.pieces:
            return _line_end(self.text, end)
        if kind == "space":
            self._end_word()
        elif kind == "redirect":
            self._end_word()
            self.redirect, self.simple = value, False
        elif kind == "operator":
            self._end_command(value)
            self.simple = False
            if value == "\n":
                return _skip_heredocs(self.text, end, self.heredocs)
        elif kind in ("open", "quote"):
            end = _closing(self.text, end, value[-1])
            piece = self.text[token.start() : end]
            self.simple &= kind == "quote" and "$(" not in piece and "`" not in piece
            self.pieces.append(piece if kind == "open" else piece[1:].removesuffix('"').replace('\\"', '"'))
        else:
            self.simple &= kind != "backticks"
            self.pieces.append(value)
        return end

    def _end_word(self) -> None:
        if not self.pieces:
            return
        word, self.pieces = "".join(self.pieces), []
        if not self.redirect:
            self.words.append(word)
        elif self.redirect in ("<<", "<<-"):
            self.heredocs.append(word)
        elif self.redirect.lstrip("1&") in (">", ">>", ">|") and word not in ("/dev/stdout", "/dev/stderr"):
            self.to_file = True
        self.redirect = ""

    def _end_command(self, operator: str) -> None:
        self._end_word()
        if self.words:
            self.stages.append(Stage(self.words, self.to_file))
        elif operator == "\n":  # a pipeline may go on after a line break
            return
        elif operator == "|" and self.pipelines and not self.stages:  # `(a) | b`
            self.stages = self.pipelines.pop()
        self.words, self.to_file, self.redirect = [], False, ""
        if self.stages and operator not in ("|", "|&"):
            self.pipelines.append(self.stages)
            self.stages = []


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def _skip_heredocs(text: str, at: int, delimiters: list[str]) -> int:
    """Passes the bodies that start at `at`, and empties `delimiters`."""
    for delimiter in delimiters:
        while at < len(text):
            end = _line_end(text, at)
            line, at = text[at:end], end + 1
            if line.strip() == delimiter:
                break
    delimiters.clear()
    return min(at, len(text))


def _closing(text: str, at: int, opener: str) -> int:
    """The position after the quote or bracket that closes `opener`."""
    search = re.compile(_NESTING, re.S).search
    inside = [opener]
    heredocs: list[str] = []
    while inside:
        found = search(text, at)
        if not found:
            return len(text)
        mark, at = found[0], found.end()
        if inside[-1] == '"':
            if found[1]:
                at = found.start() + 2  # "<<" is only text here
            elif mark == '"':
                inside.pop()
            elif mark == "$(":
                inside.append("(")
        elif found[1]:
            heredocs.append(found[1])
        elif mark == "\n":
            at = _skip_heredocs(text, at, heredocs)
        elif mark == "'":
            at = text.find("'", at) + 1 or len(text)
        elif mark == ")":
            inside.pop()
        elif mark in ("(", "$(", '"'):
            inside.append(mark[-1])
    return at
