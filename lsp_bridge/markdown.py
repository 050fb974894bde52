"""Hovers are Markdown, and what we put in them comes from output and rule files."""

import re

from lsprotocol import types


def escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&~|#!$]", r"\\\g<0>", " ".join(text.split()))


def hover_of(*paragraphs: str) -> types.Hover:
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(filter(None, paragraphs))))
