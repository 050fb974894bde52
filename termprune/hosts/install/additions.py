"""The kinds of thing we add to a host's files. Each is a pair of pure functions on the file's text."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from termprune.hosts.install import jsonc
from termprune.hosts.install.jsonc import Keys

# Up to the next header, less the blank lines and comments that stand above it.
_TABLE_BODY = r"(?:(?:\s|#[^\r\n]*+)*+[^\[][^\r\n]*+)*+"
_PATH_IN_TABLE = r'\b(command|TERMPRUNE_HOME) = "(?:[^"\\]|\\.)*+"'


class Occupied(ValueError):
    """The person's own setting stands where ours would go."""


@dataclass
class Addition:
    path: Path
    purpose: str

    def add(self, text: str) -> str:
        raise NotImplementedError

    def remove(self, text: str, original: str) -> str:
        """`original` is the file as it was before `init`: whatever it already held is not ours to remove."""
        raise NotImplementedError

    def is_in(self, text: str) -> bool:
        return self.remove(text, "") != text


@dataclass
class OwnFile(Addition):
    content: str
    executable: bool = False

    def add(self, text: str) -> str:
        return self.content

    def remove(self, text: str, original: str) -> str:
        return ""


@dataclass
class Block(Addition):
    """A run of lines at the end of a file, found again by `pattern`."""

    content: str
    pattern: str

    def add(self, text: str) -> str:
        newline = jsonc.newline_of(text)
        block = self.content.replace("\n", newline)
        if found := self._find(text):
            text = text[: found.start(1)] + block + text[found.end(1) :]
        else:
            text += (newline if text else "") + block + newline
        return text

    def remove(self, text: str, original: str) -> str:
        found = self._find(text)
        if not found:
            return text
        before, after = text[: found.start()], text[found.end() :]
        return before + (jsonc.newline_of(text) if before and after and not before.endswith("\n") else "") + after

    def _find(self, text: str) -> re.Match[str] | None:
        return re.search(rf"(?:\r?\n)?({self.pattern})(?:\r?\n)?", text)


@dataclass
class ServerTable(Block):
    """Our MCP server in Codex's TOML. The person may add keys and sub-tables to it, which go when it goes."""

    pattern: str = r"(?m:^)\[mcp_servers\.termprune[.\]][^\r\n]*" + _TABLE_BODY

    def add(self, text: str) -> str:
        if self._is_ours(text):
            return re.sub(self.pattern, lambda table: self._up_to_date(table[0]), text)
        if value_at(_load_toml(text), ("mcp_servers", "termprune")) is not None:
            raise Occupied("mcp_servers.termprune is already set")
        text = super().add(text)
        _load_toml(text)  # an inline `mcp_servers = {...}` cannot be added to
        return text

    def remove(self, text: str, original: str) -> str:
        if self._is_ours(text) and not self._is_ours(original):
            while self._find(text):
                text = super().remove(text, original)
        return text

    def _is_ours(self, text: str) -> bool:
        return any("--run-tool" in table for table in re.findall(self.pattern, text))

    def _up_to_date(self, table: str) -> str:
        current = {found[1]: found[0] for found in re.finditer(_PATH_IN_TABLE, self.content)}
        return re.sub(_PATH_IN_TABLE, lambda found: current[found[1]], table)


@dataclass
class Entry(Addition):
    """A value in a JSON file."""

    keys: tuple[str, ...]
    value: Any

    def places(self, data: Any) -> list[Keys]:
        """Where the file holds this entry, in any version."""
        raise NotImplementedError

    def remove(self, text: str, original: str) -> str:
        before = _load(original)
        while len(places := self.places(_load(text))) > self.count_in(before):
            keys = places[-1]
            text = jsonc.remove(text, keys)
            while (keys := keys[:-1]) and not value_at(_load(text), keys) and value_at(before, keys) is None:
                text = jsonc.remove(text, keys)
        return "" if not original and text.strip() == "{}" else text

    def count_in(self, original: Any) -> int:
        return len(self.places(original))

    def _insert(self, text: str, keys: tuple[str | None, ...]) -> str:
        """Adds the value at `keys`, with any containers that it lacks. The key None appends to a list."""
        text = text if text.strip("\ufeff \t\r\n") else "{}\n"
        container, depth = jsonc.load(text), 0
        while isinstance(container, dict) and keys[depth] in container:
            container, depth = container[keys[depth]], depth + 1
        if not isinstance(container, list if keys[depth] is None else dict):
            kind = "a list" if keys[depth] is None else "an object"
            raise Occupied(f"{'.'.join(self.keys[:depth]) or 'the file'} is not {kind}")
        value = self.value
        for key in reversed(keys[depth + 1 :]):
            value = [value] if key is None else {key: value}
        return jsonc.insert(text, self.keys[:depth], keys[depth], value)


@dataclass
class Setting(Entry):
    """The value under a key. One that is already there is ours if it names termprune."""

    def places(self, data: Any) -> list[Keys]:
        found = value_at(data, self.keys)
        return [self.keys] if found == self.value or (found is not None and "termprune" in str(found)) else []

    def add(self, text: str) -> str:
        data = _load(text)
        found = value_at(data, self.keys)
        if found == self.value:
            return text
        if self.places(data):
            return jsonc.replace(text, self.keys, self.value)
        if isinstance(parent := value_at(data, self.keys[:-1]), dict) and self.keys[-1] in parent:
            raise Occupied(f"{'.'.join(self.keys)} is already set")
        return self._insert(text, self.keys)


@dataclass
class Server(Setting):
    """An MCP server. Only its paths are brought up to date: the person may have changed the rest."""

    def add(self, text: str) -> str:
        if not self.places(data := _load(text)):
            return super().add(text)
        for keys in (("command",), ("env", "TERMPRUNE_HOME")):
            if value_at(data, (*self.keys, *keys)) not in (None, current := value_at(self.value, keys)):
                text = jsonc.replace(text, (*self.keys, *keys), current)
        return text


@dataclass
class Required(Setting):
    """A setting that the file needs for as long as it holds anything else."""

    def remove(self, text: str, original: str) -> str:
        return super().remove(text, original) if len(_load(text)) == 1 else text


@dataclass
class Item(Entry):
    """A member of a list."""

    def places(self, data: Any) -> list[Keys]:
        return [(*self.keys, index) for index, item in _items(data, self.keys) if item == self.value]

    def add(self, text: str) -> str:
        return text if self.places(_load(text)) else self._insert(text, (*self.keys, None))


@dataclass
class Hook(Entry):
    """Our hook in an event's list: {"command": ...}, alone or in a group {"hooks": [...]}."""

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

    def count_in(self, original: Any) -> int:
        return 0

    def add(self, text: str) -> str:
        data = _load(text)
        if not (places := self.places(data)):
            return self._insert(text, (*self.keys, None))
        # Only the command is brought up to date: the person may have added a matcher or a timeout.
        command = value_at(self.value, ("hooks", 0, "command")) or self.value["command"]
        keys = (
            (*places[0], "command") if _is_our_hook(value_at(data, places[0])) else (*places[0], "hooks", 0, "command")
        )
        return text if value_at(data, keys) == command else jsonc.replace(text, keys, command)


def value_at(data: Any, keys: Keys) -> Any:
    for key in keys:
        if isinstance(data, dict):
            data = data.get(key)
        else:
            data = data[key] if isinstance(data, list) and isinstance(key, int) and key < len(data) else None
    return data


def _load(text: str) -> Any:
    return jsonc.load(text) if text.strip("\ufeff \t\r\n") else {}


def _load_toml(text: str) -> Any:
    return tomllib.loads(text.removeprefix("\ufeff"))


def _items(data: Any, keys: Keys) -> list[tuple[int, Any]]:
    found = value_at(data, keys)
    return list(enumerate(found)) if isinstance(found, list) else []


def _is_our_hook(hook: Any) -> bool:
    return bool(re.search(r"""\btermprune(?i:\.exe)?['"]? hook\b""", str(value_at(hook, ("command",)))))
