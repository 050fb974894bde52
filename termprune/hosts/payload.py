"""Typed reads from a payload that may lack any field, or hold anything in it."""

Payload = dict[str, object]


def text(payload: Payload, key: str) -> str:
    value = payload.get(key)
    if not isinstance(value, str):
        return ""
    # A JavaScript host that cuts a string can leave half a character, which SQLite refuses.
    return value if value.isascii() else value.encode(errors="replace").decode()


def number(payload: Payload, key: str) -> int | None:
    value = payload.get(key)
    return round(value) if isinstance(value, int | float) and abs(value) < 2**53 else None


def part(payload: Payload, key: str) -> Payload:
    value = payload.get(key)
    return value if isinstance(value, dict) else {}


def prose(value: object) -> str:
    """The text in a tool's structured result, without the images."""
    found = []
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            found.append(item)
        elif isinstance(item, list):
            pending += reversed(item)
        elif isinstance(item, dict) and item.get("type") not in ("image", "pdf") and "inlineData" not in item:
            pending += [item["text"]] if "text" in item else reversed(item.values())
    return "\n".join(found)


def is_plain_text(value: object) -> bool:
    """Tells whether `prose` gives all of a result: text, or a list of text blocks."""
    if isinstance(value, list):
        return all(isinstance(block, dict) and isinstance(block.get("text"), str) for block in value)
    return isinstance(value, str)
