"""The kinds of thing we add to a host's files. Each is a pair of functions on the file's text."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from termprune.hosts.install import jsonc, toml
from termprune.hosts.install.jsonc import Keys

_BEGIN, _END = "<!-- termprune: begin -->", "<!-- termprune: end -->"
_BLOCK = re.compile(rf"(?:\r?\n)?({_BEGIN}(?:(?!{_BEGIN}).)*?{_END})(?:\r?\n)?", re.DOTALL)


class Occupied(ValueError):
    """The person's own setting stands where ours would go."""


@dataclass
class Addition:
    path: Path
    purpose: str
    value: Any

    def add(self, text: str) -> str:
        raise NotImplementedError

    def remove(self, text: str, original: str) -> str:
        """`original` is the file as it was before `init`."""
        raise NotImplementedError


@dataclass
class OwnFile(Addition):
    """A file that is ours alone. A value that is not text is written as JSON."""

    executable: bool = False
    named_in: Sequence[str] = ()  # other settings files in which the person may have named this program

    def add(self, text: str) -> str:
        return self.value if isinstance(self.value, str) else json.dumps(self.value, indent=2) + "\n"

    def remove(self, text: str, original: str) -> str:
        return ""


@dataclass
class Block(Addition):
    """Marked lines at the end of a Markdown file."""

    def add(self, text: str) -> str:
        newline = jsonc.newline_of(text)
        block = f"{_BEGIN}\n{self.value}{_END}".replace("\n", newline)
        if found := _BLOCK.search(text):
            return text[: found.start(1)] + block + text[found.end(1) :]
        return text + (newline if text else "") + block + newline

    def remove(self, text: str, original: str) -> str:
        if not (found := _BLOCK.search(text)):
            return text
        before, after = text[: found.start()], text[found.end() :]
        return before + (jsonc.newline_of(text) if before and after and not before.endswith("\n") else "") + after


@dataclass
class Entry(Addition):
    """A value in a JSON or TOML file."""

    keys: Keys
    may_be_theirs: bool = False  # if the file held it before `init`, it is the person's own, and stays

    def __post_init__(self) -> None:
        self.keys = tuple(self.keys)
        self.syntax = toml if self.path.suffix == ".toml" else jsonc

    def places(self, data: Any) -> list[Keys]:
        """Returns where the file holds this entry, in any version."""
        raise NotImplementedError

    def remove(self, text: str, original: str) -> str:
        load, before = self.syntax.load, self.syntax.load(original)
        theirs = len(self.places(before)) if self.may_be_theirs else 0
        while len(places := self.places(load(text))) > theirs:
            keys = places[-1]
            text = self.syntax.remove(text, keys)
            while keys := keys[:-1]:
                if value_at(load(text), keys) in ({}, []) and value_at(before, keys) is None:
                    text = self.syntax.remove(text, keys)
            if load(text) == before and "".join(text.split()) in ("".join(original.split()), "{}"):
                text = original  # only its spacing differed
        return text

    def _insert(self, text: str, keys: tuple[Any, ...]) -> str:
        """Adds the value at `keys`, with any containers that it lacks. The key None appends to a list."""
        container, depth = self.syntax.load(text), 0
        while isinstance(container, dict) and keys[depth] in container:
            container, depth = container[keys[depth]], depth + 1
        if not isinstance(container, list if keys[depth] is None else dict):
            kind = "a list" if keys[depth] is None else "an object"
            raise Occupied(f"{'.'.join(keys[:depth]) or 'the file'} is not {kind}")
        value = self.value
        for key in reversed(keys[depth + 1 :]):
            value = [value] if key is None else {key: value}
        return str(self.syntax.insert(text, self.keys[:depth], keys[depth], value))


@dataclass
class Setting(Entry):
    """The value under a key. One that is already there is ours if the pattern `mark` is found in it."""

    mark: str = "termprune"

    def places(self, data: Any) -> list[Keys]:
        found = value_at(data, self.keys)
        return [self.keys] if found == self.value or (found is not None and re.search(self.mark, str(found))) else []

    def add(self, text: str) -> str:
        data = self.syntax.load(text)
        found = value_at(data, self.keys)
        if found == self.value:
            return text
        if self.places(data):
            return str(self.syntax.replace(text, self.keys, self.value))
        if isinstance(parent := value_at(data, self.keys[:-1]), dict) and self.keys[-1] in parent:
            raise Occupied(f"{'.'.join(map(str, self.keys))} is already set")
        return self._insert(text, self.keys)


@dataclass
class Variable(Setting):
    """An environment variable for the agent's commands. It never hides one that the person exports."""

    def add(self, text: str) -> str:
        if (exported := os.environ.get(name := str(self.keys[-1]))) and exported != self.value:
            raise Occupied(f"it would hide the {name} of your environment")
        return super().add(text)


@dataclass
class Server(Setting):
    """An MCP server. Only its paths are brought up to date: the person may have changed the rest."""

    def add(self, text: str) -> str:
        if not self.places(data := self.syntax.load(text)):
            return super().add(text)
        for keys in (("command",), ("env", "TERMPRUNE_HOME")):
            if value_at(data, (*self.keys, *keys)) not in (None, current := value_at(self.value, keys)):
                text = self.syntax.replace(text, (*self.keys, *keys), current)
        return text


@dataclass
class Required(Setting):
    """A setting that the file needs for as long as it holds anything else."""

    def remove(self, text: str, original: str) -> str:
        return super().remove(text, original) if len(self.syntax.load(text)) == 1 else text


@dataclass
class Item(Entry):
    """A member of a list."""

    def places(self, data: Any) -> list[Keys]:
        return [(*self.keys, index) for index, item in _items(data, self.keys) if item == self.value]

    def add(self, text: str) -> str:
        return text if self.places(self.syntax.load(text)) else self._insert(text, (*self.keys, None))


@dataclass
class Hook(Entry):
    """Our hook in an event's list, alone or in a group {"hooks": [...]}."""

    def places(self, data: Any) -> list[Keys]:
        places: list[Keys] = []
        for index, item in _items(data, self.keys):
            group = _items(item, ("hooks",))
            ours = [position for position, hook in group if _is_our_hook(hook)]
            if _is_our_hook(item) or (ours and len(ours) == len(group)):
                places.append((*self.keys, index))
            else:
                places += [(*self.keys, index, "hooks", position) for position in ours]
        return places

    def add(self, text: str) -> str:
        data = self.syntax.load(text)
        if not (places := self.places(data)):
            return self._insert(text, (*self.keys, None))
        keys = places[0] if _is_our_hook(value_at(data, places[0])) else (*places[0], "hooks", 0)
        old, new = value_at(data, keys), value_at(self.value, ("hooks", 0)) or self.value
        new = old | new if old.get("type") == new.get("type") else new  # the person may have added a timeout
        return text if old == new else jsonc.replace(text, keys, new)


def value_at(data: Any, keys: Keys) -> Any:
    for key in keys:
        if isinstance(data, dict):
            data = data.get(key)
        else:
            data = data[key] if isinstance(data, list) and isinstance(key, int) and key < len(data) else None
    return data


def _items(data: Any, keys: Keys) -> list[tuple[int, Any]]:
    found = value_at(data, keys)
    return list(enumerate(found)) if isinstance(found, list) else []


def _is_our_hook(hook: Any) -> bool:
    command = str(value_at(hook, ("command",)))
    return value_at(hook, ("server",)) == "termprune" or bool(
        re.search(r"""\btermprune(?i:\.exe)?['"]? hook\b""", command)
    )


KINDS: dict[str, type[Addition]] = {
    "file": OwnFile,
    "block": Block,
    "setting": Setting,
    "variable": Variable,
    "server": Server,
    "required": Required,
    "item": Item,
    "hook": Hook,
}
