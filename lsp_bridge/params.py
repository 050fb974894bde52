"""Checks the parameters of our own requests. Null and absent mean the same."""

from typing import Any, TypeVar

from termprune.errors import TermpruneError

Value = TypeVar("Value", str, int, bool)
KIND_NAMES = {str: "a string", int: "an integer", bool: "true or false"}
LARGEST_INTEGER = 2**53


class Params:
    def __init__(self, given: Any) -> None:
        if given is not None and not isinstance(given, dict):
            raise TermpruneError("the parameters must be an object")
        self._given: dict[str, Any] = given or {}

    def optional(self, name: str, kind: type[Value]) -> Value | None:
        value = self._given.get(name)
        if value is not None and type(value) is not kind:
            raise TermpruneError(f"`{name}` must be {KIND_NAMES[kind]}")
        if isinstance(value, int) and abs(value) > LARGEST_INTEGER:
            raise TermpruneError(f"`{name}` is too large")
        return value

    def required(self, name: str, kind: type[Value]) -> Value:
        value = self.optional(name, kind)
        if value is None:
            raise TermpruneError(f"`{name}` is missing")
        return value

    def text(self, name: str) -> str:
        return self.optional(name, str) or ""

    def mapping(self, name: str) -> dict[str, Any]:
        value = self._given.get(name)
        if value is not None and not isinstance(value, dict):
            raise TermpruneError(f"`{name}` must be an object")
        return value or {}

    def positive(self, name: str) -> int | None:
        value = self.optional(name, int)
        if value is not None and value < 1:
            raise TermpruneError(f"`{name}` must be 1 or more")
        return value
