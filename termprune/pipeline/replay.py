"""Prunes a call that is over as it would have been pruned live. Imports, previews and suggestions all use this."""

import sqlite3
from typing import Any, NamedTuple, Self

from termprune.engine.fingerprints import Seen
from termprune.engine.prune import explain, prune_text
from termprune.engine.result import Result
from termprune.engine.rulebook import Rulebook
from termprune.engine.secret_sources import prints_secret
from termprune.engine.secrets import mask_bytes
from termprune.engine.terminal import to_bytes, to_text
from termprune.engine.tokens import estimate
from termprune.errors import TermpruneError
from termprune.log.calls import LONG_ID, Call, logged_id, new_id, read_call, write_call
from termprune.log.context import write_seen
from termprune.log.fetches import note_logged_fetch
from termprune.log.outputs import packed_chunks, read_output, write_chunks
from termprune.pipeline.figures import Size, figures_of, request_for
from termprune.pipeline.memory import context_of, seen_by
from termprune.pipeline.options import Options
from termprune.pipeline.stored_form import stored_form

_KEPT_THEN = "Kept, by the rules of the time."


class Replay:
    """One call, ready to be pruned under any rules. The host's limit is not logged, so it does not apply."""

    def __init__(self, call: Call, text: str, call_id: str = "", db: sqlite3.Connection | None = None) -> None:
        """With `db`, what the agent had seen earlier in the session is folded."""
        self.call, self.text, self.id = call, text, call_id
        self._request = request_for(call, Options())._replace(earlier=context_of(db, call, call_id) if db else ())

    @classmethod
    def from_log(cls, db: sqlite3.Connection, call_id: str, text: str | None = None) -> Self:
        """`text` is the call's output, for a caller that has read it already."""
        call = read_call(db, call_id)
        if call is None:
            raise TermpruneError(f"no call has the id {call_id!r}")
        text = read_output(db, call_id) if text is None else text
        if text is None:
            raise TermpruneError(f"the output of {call_id} is not stored: it has expired, or only its size was logged")
        return cls(call, text, call_id, db)

    def pruned(self, rulebook: Rulebook) -> Result:
        return prune_text(self.text, self._request, rulebook, self.id)

    def reread(self, rulebook: Rulebook, options: Options) -> Result:
        """Prunes for an agent that asks again, perhaps with another task or budget. Nothing is folded or logged."""
        return prune_text(self.text, request_for(self.call, options), rulebook, self.id)

    def reasons(self, rulebook: Rulebook, delivered: Result | None = None) -> dict[int, str]:
        """Returns why each line is kept or omitted, by its number. A delivered view outranks today's rules."""
        reasons = explain(self.text, self._request, rulebook)
        if delivered and delivered.draft:
            today = self.pruned(rulebook).draft
            gaps = today.omitted if today else []
            rules_today = {number: gap.rule for gap in gaps for number in range(gap.first, gap.last + 1)}
            reasons |= dict.fromkeys(rules_today.keys() & {row.number for row in delivered.draft.rows}, _KEPT_THEN)
            for gap in delivered.draft.omitted:
                changed = (number for number in range(gap.first, gap.last + 1) if rules_today.get(number) != gap.rule)
                reasons |= dict.fromkeys(changed, f"Omitted. {gap.rule}: {gap.reason}")
        return reasons


class Measured(NamedTuple):
    """A call that is over, ready for the log. `text` is its masked output."""

    call: Call
    figures: dict[str, Any]
    chunks: list[tuple[int, bytes]]
    text: str
    seen: Seen | None = None


def measure(call: Call, output: str, rulebook: Rulebook, shown: str | None = None, terminal: bool = True) -> Measured:
    """Masks, prunes and compresses without the log. `shown` is what the host showed, if not the whole output."""
    data, options = stored_form(to_bytes(output), call, rulebook), Options(host_text=shown)
    if (is_secret := prints_secret(call.tool, call.command, rulebook)) or not terminal:
        tokens = estimate(data)
        unpruned = Result("", "", None, tokens, tokens)
        figures = figures_of(call, Size().plus(data, data), unpruned, False, options, rulebook)
        # A short secret could be found from its checksum.
        return Measured(call, figures | {"output_hash": ""} if is_secret else figures, [], "")
    masked = mask_bytes(data, rulebook)
    text = to_text(masked)
    result = Replay(call, text).pruned(rulebook)
    figures = figures_of(call, Size().plus(data, masked), result, False, options, rulebook)
    is_whole = figures["tokens_host"] >= result.tokens_raw
    seen = seen_by(call, text, result._replace(draft=None), Options(), rulebook, False) if is_whole else None
    return Measured(call, figures, packed_chunks(masked), text, seen)


def store(db: sqlite3.Connection, measured: Measured) -> str | None:
    """Returns the call's new id, or None if it is in the log already."""
    call = measured.call
    if logged_id(db, call):
        return None
    call_id = new_id(db, LONG_ID)
    write_chunks(db, call_id, measured.chunks)
    write_call(db, call_id, call, measured.figures)
    if measured.seen:
        write_seen(db, call_id, measured.seen)
    note_logged_fetch(db, call.command, measured.figures["tokens_raw"], call.time)
    return call_id
