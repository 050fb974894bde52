"""Finds the tool results in a list of messages, and puts other text in their place.

The messages may be in OpenAI's chat or Responses format, in Anthropic's, or LangChain's. Each may be a dict or an
object of the provider's SDK.
"""

import copy
import json
from collections.abc import Mapping, Sequence
from typing import Any

from termprune.engine.ageing.conversation import Conversation, ToolResult

Path = tuple[str | int, ...]  # the indexes and field names that lead from the list of messages to a result's content
_CALLS = ("tool_use", "function_call", "custom_tool_call")
_OUTPUTS = ("function_call_output", "custom_tool_call_output")
_TEXTS = ("text", "input_text", "output_text")


def _get(item: Any, name: str) -> Any:
    return item.get(name) if isinstance(item, dict) else getattr(item, name, None)


class MessageList:
    """Reads the messages once, and never changes them."""

    def __init__(self, messages: Sequence[Any]) -> None:
        self._messages = messages
        self._results: list[ToolResult] = []
        self._paths: list[Path] = []
        self._words: list[str] = []
        self._calls: dict[str, tuple[str, str]] = {}
        self._turns = self._length = self._sealed = 0
        self.is_cached_for_an_hour = False
        was_model = False
        for at, message in enumerate(messages):
            is_model = _is_from_model(message)
            self._turns += is_model and not was_model  # one answer of the Responses API is several items
            was_model = is_model
            self._read(at, message)
        self.conversation = Conversation(self._results, self._words, self._turns, self._length, self._sealed)

    def with_texts(self, texts: Mapping[int, str]) -> list[Any]:
        """Returns a copy of the messages in which the results at these positions have this text."""
        messages = list(self._messages)
        for position, text in texts.items():
            at, *path = self._paths[position]
            messages[int(at)] = _replaced(messages[int(at)], path, text)
        return messages

    def _read(self, at: int, message: Any) -> None:
        kind, content = _get(message, "type"), _get(message, "content")
        if kind in _OUTPUTS:
            self._add_result(_get(message, "call_id"), _get(message, "output"), (at, "output"))
        elif "tool" in (kind, _get(message, "role")):
            self._add_result(_get(message, "tool_call_id"), content, (at, "content"))
        elif kind in _CALLS:
            self._add_call(message)
        else:
            self._add_words(content)
            for index, block in enumerate(content if isinstance(content, list) else ()):
                self._read_block(block, (at, "content", index, "content"))
            for call in _get(message, "tool_calls") or ():
                self._add_call(call)
            # Gateways that offer Claude in OpenAI's format put its thinking beside the content.
            for holder in (message, _get(message, "additional_kwargs")):
                if any(map(_is_signed, _get(holder, "thinking_blocks") or _get(holder, "reasoning_details") or ())):
                    self._sealed = len(self._results)

    def _read_block(self, block: Any, path: Path) -> None:
        kind = _get(block, "type")
        self._note_cache_marker(block)
        if kind == "tool_result":
            self._add_result(_get(block, "tool_use_id"), _get(block, "content"), path)
        elif kind in _CALLS:
            self._add_call(block)
        elif _is_signed(block):
            self._sealed = len(self._results)
        else:
            self._add_words(block if isinstance(block, str) else _get(block, "text"))

    def _note_cache_marker(self, block: Any) -> None:
        if marker := _get(block, "cache_control"):
            self.is_cached_for_an_hour |= _get(marker, "ttl") == "1h"

    def _add_words(self, text: object) -> None:
        if isinstance(text, str):
            self._words.append(text)
            self._length += len(text)

    def _add_call(self, call: Any) -> None:
        function = _get(call, "function") or _get(call, "custom") or call
        given = _get(function, "arguments") or _get(function, "input") or _get(function, "args") or ""
        arguments = given if isinstance(given, str) else json.dumps(given, default=str)
        call_id, tool = str(_get(call, "call_id") or _get(call, "id")), str(_get(function, "name"))
        if self._calls.get(call_id) != (tool, arguments):  # LangChain lists a call in two places
            self._calls[call_id] = tool, arguments
            self._add_words(arguments)

    def _add_result(self, call_id: object, content: Any, path: Path) -> None:
        blocks = content if isinstance(content, list) else [content]
        for block in blocks:
            self._note_cache_marker(block)
        texts = [_get(block, "text") if _get(block, "type") in _TEXTS else block for block in blocks]
        text = "\n".join(text for text in texts if isinstance(text, str))
        # Without its call, nothing says whether a result is one that must stay.
        may_shrink = all(isinstance(text, str) for text in texts) and str(call_id) in self._calls
        tool, arguments = self._calls.get(str(call_id), ("", ""))
        self._results.append(ToolResult(str(call_id), tool, arguments, text, self._turns, self._length, may_shrink))
        self._paths.append(path)
        self._length += len(text)


def _is_from_model(message: Any) -> bool:
    return _get(message, "role") == "assistant" or _get(message, "type") in ("ai", "reasoning", *_CALLS)


def _is_signed(block: Any) -> bool:
    """Says whether the block is thinking that the provider binds to everything before it."""
    if _get(block, "type") in ("redacted_thinking", "reasoning.encrypted"):
        return True
    return any(_get(holder, "signature") for holder in (block, _get(block, "extras"), _get(block, "reasoning_content")))


def _replaced(item: Any, path: Sequence[str | int], text: str) -> Any:
    """Returns a copy of the item with the content at the end of the path replaced, in the shape that it had."""
    if not path and isinstance(item, list):
        kept = next((block for block in reversed(item) if _get(block, "cache_control")), item[-1])
        return [text if isinstance(kept, str) else _replaced(kept, ["text"], text)]
    if not path:
        return text
    step, changed = path[0], copy.copy(item)
    if isinstance(item, dict | list):
        changed[step] = _replaced(changed[step], path[1:], text)
    else:
        setattr(changed, str(step), _replaced(getattr(item, str(step)), path[1:], text))
    return changed
