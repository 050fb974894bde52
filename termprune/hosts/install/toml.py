"""Edits TOML in place, with the same four functions as `jsonc`."""

import tomllib
from collections.abc import Callable
from functools import reduce
from itertools import takewhile
from operator import getitem
from typing import Any

import tomlkit

from termprune.hosts.install.jsonc import BOM, Keys, newline_of


def load(text: str) -> Any:
    return tomllib.loads(text.removeprefix(BOM))


def insert(text: str, container: Keys, key: str | None, value: Any) -> str:
    if key is None:
        return _edited(text, container, lambda items: items.append(value))
    return replace(text, (*container, key), value)


def replace(text: str, keys: Keys, value: Any) -> str:
    try:
        return _edited(text, keys[:-1], lambda parent: parent.update({keys[-1]: _item(value, inline=False)}))
    except ValueError:  # a table under a dotted key, or in an inline table, cannot have a header
        return _edited(text, keys[:-1], lambda parent: parent.update({keys[-1]: _item(value, inline=True)}))


def remove(text: str, keys: Keys) -> str:
    """Undoes `insert`. To tomlkit, the comments above a header belong to the table before it, so we put them back."""
    old = text.splitlines(keepends=True)
    new = _edited(text, keys[:-1], lambda parent: parent.pop(keys[-1])).splitlines(keepends=True)
    start = next((index for index, line in enumerate(new) if line != old[index]), len(new))
    gone = old[start : start + len(old) - len(new)]
    comments = list(takewhile(lambda line: line.strip()[:1] in ("", "#"), reversed(gone)))
    has_spacer = start > 0 and not new[start - 1].strip() and "".join(gone).startswith("[")
    return "".join([*new[: start - has_spacer], *reversed(comments), *new[start:]])


def _item(value: Any, inline: bool) -> Any:
    """A table beside plain values is written inline, so that a key added below it by hand does not fall into it."""
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table() if inline else tomlkit.table()
    has_plain_values = not all(isinstance(member, dict) for member in value.values())
    table.update({key: _item(member, inline or has_plain_values) for key, member in value.items()})
    return table


def _edited(text: str, keys: Keys, edit: Callable[[Any], object]) -> str:
    """Makes the edit in the plain data as well, to be sure that the new text says the same."""
    document: Any = tomlkit.parse(text.removeprefix(BOM).replace("\r\n", "\n"))
    expected = load(text)
    for root in (document, expected):
        edit(reduce(getitem, keys, root))
    edited = BOM * text.startswith(BOM) + tomlkit.dumps(document).replace("\n", newline_of(text))
    if _values(load(edited)) != _values(expected):
        raise ValueError(f"{'.'.join(map(str, keys))} is laid out in a way that cannot be edited safely")
    return edited


def _values(data: Any, keys: Keys = ()) -> dict[Keys, Any]:
    """Empty tables do not count, since one that has no header of its own goes with its last member."""
    if not isinstance(data, dict):
        return {keys: data}
    return {at: value for key, member in data.items() for at, value in _values(member, (*keys, key)).items()}
