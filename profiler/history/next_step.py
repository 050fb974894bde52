"""Finds the names that the agent used in its step after each command: evidence of which lines it needed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from profiler.history.events import Event, Said, ToolCall
from termprune.log.turns import Place

MAX_TEXT = 8000  # characters looked at in one piece of a response
MAX_WAITING = 64  # commands of one context that wait for its next step
MAX_WORDS = 40
_WORD = re.compile(r"[A-Za-z_][\w./\\-]{3,}\w")
_CODE_LIKE = re.compile(r"[_./\\\d]|[a-z][A-Z]")


class _Context:
    def __init__(self) -> None:
        self.used: set[str] = set()
        self.waiting: list[tuple[ToolCall, str]] = []  # each with its next step, once that has begun

    def hear(self, said: Said) -> Iterator[ToolCall]:
        if not (text := said.text[:MAX_TEXT]):
            return
        new = _names(text) - self.used
        self.used |= new
        waiting, self.waiting = self.waiting, []
        for call, step in waiting:
            if said.step == call.step:
                self.waiting.append((call, step))
            elif step in ("", said.step):
                call.next_names |= new
                self.waiting.append((call, said.step))
            else:
                yield call


def with_next_names(events: Iterable[Event]) -> Iterator[Event]:
    """Holds each call back until the model's next response is over, and adds the names that are new in it."""
    contexts: defaultdict[Place, _Context] = defaultdict(_Context)
    for event in events:
        if isinstance(event, Said):
            yield from contexts[event.place].hear(event)
        elif isinstance(event, ToolCall):
            waiting = contexts[event.place].waiting
            waiting.append((event, ""))
            if len(waiting) > MAX_WAITING:
                yield waiting.pop(0)[0]
        else:
            yield event
    for context in contexts.values():
        yield from (call for call, _ in context.waiting)


def next_words(names: frozenset[str], masked_output: str) -> str:
    """Only what is in the masked output is kept, so that a secret which the agent repeated is not stored."""
    return " ".join([name for name in sorted(names) if name in masked_output][:MAX_WORDS])


def _names(text: str) -> set[str]:
    words = set(_WORD.findall(text))
    # The agent often gives in full a path that the output had relative.
    words |= {name for word in words if len(name := word.replace("\\", "/").rpartition("/")[2]) > 4}
    return {word for word in words if _CODE_LIKE.search(word)}
