"""Shrinks the old tool results in the messages that are about to be sent to a model."""

import sqlite3
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from termprune import faults
from termprune.engine.ageing.batches import RECENT_TURNS_IF_SUPERSEDED, Cache, choose_batch
from termprune.engine.ageing.conversation import Conversation, ToolResult, parsed_arguments
from termprune.engine.ageing.short_form import is_worth_it, names_in, short_form
from termprune.engine.result import Request
from termprune.engine.rulebook import AGEING, TOOLS
from termprune.engine.secret_sources import searches_secret
from termprune.engine.secrets import mask_bytes
from termprune.engine.terminal import plain_bytes, to_bytes
from termprune.engine.tokens import estimate
from termprune.engine.tools import SHELL, command_of, target_of, tool_kind
from termprune.log.calls import Call
from termprune.log.context import fold_sources, mark_gone
from termprune.log.database import borrowed, transaction
from termprune.log.forgotten import is_forgotten
from termprune.log.shrunk import Shrunk, note_request, read_short_forms, stored_calls, write_short_forms
from termprune.pipeline.figures import hash_of
from termprune.pipeline.messages import MessageList
from termprune.pipeline.replay import Replay, measure, store
from termprune.pipeline.switches import may_prune
from termprune.prices import USUAL_PROPORTIONS, PriceList
from termprune.rulefiles.load import load_rulebook

CLAUDE_CACHE_SECONDS, OTHER_CACHE_SECONDS = 300, 600  # OpenAI keeps a prompt for 5 to 10 minutes after its last use
HOUR_SECONDS = 3600
MAX_ADDED_REMARKS = 2  # `run` and `wrap` end their text with the likes of [exit 1]


def shrink_history(messages: Sequence[Any], call: Call, model: str, explicit: bool = False) -> list[Any]:
    """Returns the messages to send. `call` names the agent, the session, the project and the time. Never raises."""
    with faults.recorded(AGEING):
        listed = MessageList(messages)
        with borrowed() as db:
            history = History(db, listed.conversation, call, explicit)
            return listed.with_texts(history.short_forms(model, listed.is_cached_for_an_hour))
    return list(messages)


def cache_of(model: str, idle_seconds: float, lasts_an_hour: bool = False) -> Cache:
    price = PriceList().of(model) if model else None
    price = price if price and price.input else USUAL_PROPORTIONS
    if lasts_an_hour:
        return Cache(price.cache_read, price.cache_write_1h, idle_seconds > HOUR_SECONDS)
    lifetime = CLAUDE_CACHE_SECONDS if "claude" in model.lower() else OTHER_CACHE_SECONDS
    return Cache(price.cache_read, price.cache_write, idle_seconds > lifetime)


class History:
    """One request's conversation, beside what the log knows of it. Results are named by their position."""

    def __init__(self, db: sqlite3.Connection, conversation: Conversation, call: Call, explicit: bool) -> None:
        self._db, self._conversation, self._call = db, conversation, call
        self._results = conversation.results
        self._rulebook = load_rulebook(call.project, explicit)
        self._is_approved = self._rulebook.is_on(AGEING) or (explicit and AGEING not in self._rulebook.disabled)
        self._keys = list(_keys(self._results))

    def short_forms(self, model: str, is_cached_for_an_hour: bool) -> dict[int, str]:
        """Returns the text of every result that stands shrunk, after shrinking more if a batch is due."""
        db, call = self._db, self._call
        stored = read_short_forms(db, call.session)
        # A shrunk result can be among the newest again, after an undo or once its twin was trimmed away.
        last_turn = self._conversation.turns - RECENT_TURNS_IF_SUPERSEDED
        older = (at for at, result in enumerate(self._results) if result.turn <= last_turn)
        forms = {at: text for at in older if (text := stored.get(self._keys[at]))}
        if not (self._is_approved and may_prune(db, call, self._rulebook)):
            # Thinking that was signed over a short form is rejected without it.
            return {at: text for at, text in forms.items() if at < self._conversation.sealed}
        # A caller may keep what we returned, and hand a short form back as the result.
        ours = set(stored.values())
        settled = {at for at, result in enumerate(self._results) if self._keys[at] in stored or result.text in ours}
        sent, known = self._conversation.with_texts(forms), self._rulebook.programs
        cache = cache_of(model, note_request(db, call.session, call.time), is_cached_for_an_hour)
        if choose_batch(sent, settled, {}, cache, known):  # only then is it worth asking the log about folds
            batch = choose_batch(sent, settled, self._sources(skipping=forms), cache, known)
            forms |= self._shrink(batch, sent, forms) if batch else {}
        return forms

    @cached_property
    def _logged(self) -> list[list[str]]:
        """Holds, for each result, the ids of the stored calls that gave the agent this text."""
        by_mark: defaultdict[str, list[str]] = defaultdict(list)
        for call in stored_calls(self._db, self._call.session):
            for mark in filter(None, (call.host_id, call.view_hash, call.output_hash)):
                by_mark[mark].append(call.id)
        return [next(filter(None, map(by_mark.get, self._marks(result))), []) for result in self._results]

    def _sources(self, skipping: dict[int, str]) -> dict[int, set[int]]:
        """Maps each result to the earlier ones that its folds point to."""
        pointed_to = fold_sources(self._db, self._call.session)
        positions: defaultdict[str, list[int]] = defaultdict(list)
        sources = {}
        for at, ids in enumerate(self._logged):
            if at not in skipping:
                sources[at] = {each for own in ids for other in pointed_to.get(own, ()) for each in positions[other]}
            for call_id in ids:
                positions[call_id].append(at)
        return sources

    def _shrink(self, batch: list[int], sent: Conversation, earlier: dict[int, str]) -> dict[int, str]:
        leaving = set(batch)
        staying = [result.text for at, result in enumerate(sent.results) if at not in leaving]
        elsewhere = set(names_in("\n".join([*sent.words, *staying])))
        shrunk = {}
        for at in batch:
            shrunk[at] = self._shrunk(at, elsewhere)
            elsewhere.update(names_in(shrunk[at].text or self._results[at].text))
        gone = {at for at, form in shrunk.items() if form.text} | earlier.keys()
        whole = {call_id for at, ids in enumerate(self._logged) if at not in gone for call_id in ids}
        db, session = self._db, self._call.session
        with transaction(db):
            write_short_forms(db, session, self._call.time, shrunk.values())
            mark_gone(db, {call.id for call in stored_calls(db, session)} - whole)
        stored = read_short_forms(db, session)  # another thread may have been quicker, and its text is the one to send
        return {at: text for at in batch if (text := stored[self._keys[at]])}

    def _shrunk(self, at: int, elsewhere: set[str]) -> Shrunk:
        result = self._results[at]
        call_id = self._logged[at][-1] if self._logged[at] else self._store(result)
        if not call_id:
            return Shrunk(self._keys[at], "", 0, "")
        logged = Replay.from_log(self._db, call_id)
        request = Request(logged.call.command, logged.call.exit_code, tool=logged.call.tool)
        text = short_form(logged.text, result.text, request, call_id, elsewhere, self._rulebook)
        if not is_worth_it(text, result.text):
            return Shrunk(self._keys[at], call_id, 0, "")
        return Shrunk(self._keys[at], call_id, estimate(result.text) - estimate(text), text)

    def _store(self, result: ToolResult) -> str | None:
        """Logs a result that the log lacks, and returns its id, or None if it must not be stored."""
        arguments, rulebook = parsed_arguments(result.arguments), self._rulebook
        if tool_kind(result.tool, rulebook.programs) == SHELL:
            call = self._call._replace(command=command_of(arguments))
        else:
            call = self._call._replace(tool=result.tool, command=target_of(arguments))
        now = time.time()
        if any(is_forgotten(self._db, call.session, mark, now, now) for mark in self._marks(result)):
            return None
        may_store = call.tool == SHELL or (rulebook.is_on(TOOLS) and not searches_secret(arguments, rulebook))
        measured = measure(call, result.text, rulebook, terminal=may_store)
        with transaction(self._db):
            return store(self._db, measured) if measured.chunks else None

    def _marks(self, result: ToolResult) -> Iterator[str]:
        """Yields what the log may know this result by: the hash of its masked text, or the host's id of the call."""
        texts = [plain_bytes(to_bytes(result.text))]
        while len(texts) <= MAX_ADDED_REMARKS and texts[-1].endswith(b"]\n"):
            texts.append(texts[-1][: texts[-1].rfind(b"\n", 0, -1) + 1])
        yield from map(hash_of, texts)  # most results hold no secret, and masking takes time
        yield from (hash_of(mask_bytes(text, self._rulebook)) for text in texts)
        yield result.call_id


def _keys(results: list[ToolResult]) -> Iterator[str]:
    """Yields a name for each result. Some providers number calls afresh in each answer, and output can repeat too."""
    counts: Counter[str] = Counter()
    for result in results:
        key = f"{hash_of(to_bytes(result.call_id))} {hash_of(to_bytes(result.text))}"
        counts[key] += 1
        yield f"{key} {counts[key]}"
