"""Reads a YAML file as nodes that know their lines, so that every error can name its line."""

import json
import re
from collections.abc import Collection
from typing import Any

import yaml

from termprune.errors import RuleError

MAX_FILE_BYTES = 1_000_000
MAX_NODES = 200_000  # with aliases expanded
MAX_DEPTH = 20
NULL = "tag:yaml.org,2002:null"
# What is hard to see in a line, and what the parser's own words do not name.
PASTED = {
    r"^ *\t": "indent with spaces, not tabs",
    "\xa0": "the line holds a no-break space",
    "^```": "delete the Markdown fence",
}
Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_text(path: str, limit: int = MAX_FILE_BYTES) -> str:
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise RuleError(path, 1, f"the file is over {limit:,} bytes")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise RuleError(path, 1, f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise RuleError(path, data.count(b"\n", 0, error.start) + 1, "not UTF-8: save the file as UTF-8") from None


class Document:
    def __init__(self, text: str, path: str) -> None:
        self.path, self._text = path, text
        try:
            self._check_size(text)
            self.root: yaml.Node | None = yaml.compose(text, Loader)
        except (yaml.YAMLError, UnicodeError) as error:
            lacks_colon = "simple key" in str(getattr(error, "context", ""))  # which shows only on the next line
            mark = getattr(error, "context_mark" if lacks_colon else "problem_mark", None)
            problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
            line = mark.line if mark else text.encode("utf-8", "replace").count(b"\n", 0, getattr(error, "position", 0))
            raise self._error_at(line, f"not valid YAML: {problem}") from None

    def _check_size(self, text: str) -> None:
        """Counts on the flat stream of events, before anything recursive is built."""
        sizes: dict[str | None, int] = {}
        open_nodes: list[tuple[str | None, int]] = []
        total = 0
        for event in yaml.parse(text, Loader):
            if isinstance(event, yaml.CollectionStartEvent):
                open_nodes.append((event.anchor, total))
                sizes[event.anchor] = MAX_NODES  # until it closes, an alias to it is a cycle
            elif isinstance(event, yaml.CollectionEndEvent):
                anchor, start = open_nodes.pop()
                sizes[anchor] = total - start
            total += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
            if total > MAX_NODES or len(open_nodes) > MAX_DEPTH:
                limits = f"over {MAX_NODES:,} values with aliases expanded, or nested over {MAX_DEPTH} deep"
                raise RuleError(self.path, event.start_mark.line + 1 if event.start_mark else 1, limits)

    def error(self, node: yaml.Node | None, message: str) -> RuleError:
        return self._error_at(node.start_mark.line if node else 0, message)

    def _error_at(self, index: int, message: str) -> RuleError:
        line = "".join(self._text.split("\n")[index : index + 1])
        hints = [hint for sign, hint in PASTED.items() if re.search(sign, line)]
        return RuleError(self.path, index + 1, "; ".join([message, *hints]))

    def mapping(self, node: yaml.Node | None, known: Collection[str], required: int = 0) -> dict[str, yaml.Node]:
        """Returns the entries that have a value, by lower-case key. The first `required` of the known keys need one."""
        if node is None or (node.tag == NULL and not required):
            return {}
        if not isinstance(node, yaml.MappingNode):
            raise self.error(node, f"expected keys among: {', '.join(known)}")
        entries: dict[str, yaml.Node] = {}
        for key, value in node.value:
            name = self.text(key, "a key").lower()
            if name not in known:
                raise self.error(key, f"unknown key {name!r}; the keys here are {', '.join(known)}")
            if name in entries:
                raise self.error(key, f"the key {name!r} appears twice")
            if value.tag != NULL:
                entries[name] = value
        for name in list(known)[:required]:
            if name not in entries or not entries[name].value:
                raise self.error(entries.get(name, node), f"this entry has no {name!r}, or an empty one")
        return entries

    def text(self, node: yaml.Node | None, what: str) -> str:
        """Returns a scalar as it was written: `no` and `1.10` are text in a rule."""
        if node is not None and not isinstance(node, yaml.ScalarNode):
            raise self.error(node, f"{what} must be text; put it in quotes")
        return str(node.value) if node else ""

    def words(self, node: yaml.Node) -> str:
        return " ".join(self.text(node, "a command").split())

    def items(self, node: yaml.Node | None) -> list[yaml.Node]:
        """Returns a list's items. One value alone counts as a list of one."""
        if node is None:
            return []
        return list(node.value) if isinstance(node, yaml.SequenceNode) else [node]

    def texts(self, node: yaml.Node | None, what: str) -> tuple[str, ...]:
        return tuple(self.text(item, what) for item in self.items(node))

    def like(self, example: object, node: yaml.Node, what: str) -> Any:
        """Returns the node's value, which must be of the example's kind."""
        try:
            value = yaml.SafeLoader("").construct_document(node)
            json.dumps(value)  # as the cache will
        except TypeError:
            raise self.error(node, f"{what} holds a date or another special value; put it in quotes") from None
        except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:
            raise self.error(node, f"{what} cannot be read: {str(error).splitlines()[0]}") from None
        if isinstance(example, int | float):
            if isinstance(value, str) and re.fullmatch(r"\d{1,15}(\.\d+)?", value):  # in quotes
                value = float(value) if "." in value else int(value)
            if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < 1e15:
                raise self.error(node, f"{what} must be a number, 0 or more")
        elif not isinstance(value, type(example)):
            raise self.error(node, f"{what} must be {'text' if isinstance(example, str) else 'a mapping'}")
        return value
