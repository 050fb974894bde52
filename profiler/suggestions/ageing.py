"""Replays the shrinking of old results over logged sessions. It needs only their sizes, so any history will do."""

import json
import sqlite3
from dataclasses import dataclass, field, replace

from profiler.bill.ledger import token_ratio
from profiler.clustering.templates import spread
from profiler.suggestions.model import Suggestion
from profiler.usage.comparison import Comparison, Replacement
from termprune.engine.ageing.batches import EXPECTED_SAVING, choose_batch
from termprune.engine.ageing.conversation import Conversation, ToolResult
from termprune.engine.ageing.short_form import short_form
from termprune.engine.result import Request
from termprune.engine.rulebook import TOOLS, Rulebook
from termprune.hosts.routes import can_shrink_history
from termprune.log.bills import bill_by
from termprune.log.outputs import read_output
from termprune.log.scope import Scope
from termprune.log.sessions import Output, Window, session_windows
from termprune.log.turns import Turn
from termprune.pipeline.ageing import cache_of
from termprune.pipeline.replay import Replay
from termprune.prices import MILLION, Price, PriceList

Step = tuple[Turn, list[Output]]  # a request, and the results that it was the first to read
MOST_SESSIONS = 40
MOST_PREVIEWS = 10
CHARS_PER_TOKEN = 4
CLEARED_BELOW = 0.8  # of the last request's context
MISSED_REQUESTS = 0.02  # the share that have to fetch something back, in a replay of public sessions


@dataclass
class _Saving:
    shrunk: list[Output] = field(default_factory=list)
    dollars: float | None = None


def with_evidence(db: sqlite3.Connection, suggestion: Suggestion, rulebook: Rulebook) -> list[Suggestion]:
    """Returns the suggestion with its saving on hosts that hand us their history, or nothing if it would not pay."""
    agents = [group.key for group in bill_by(db, Scope(), "agent") if can_shrink_history(group.key)]
    sessions = [(agent, group) for agent in agents for group in bill_by(db, Scope(agent), "session")]
    sessions.sort(key=lambda session: -session[1].input)
    sample, saving = spread(sessions, MOST_SESSIONS), _Saving()
    for agent, group in sample:
        for key, window in session_windows(db, group.key).items():
            if key.agent == agent:
                for stretch in _stretches(window):
                    _replay(stretch, token_ratio([window]), rulebook, saving)
    if not saving.shrunk or (saving.dollars is not None and saving.dollars <= 0):
        return []
    scale = sum(group.input for _, group in sessions) / max(1, sum(group.input for _, group in sample))
    largest = sorted(saving.shrunk, key=lambda output: -output.tokens)[: 10 * MOST_PREVIEWS]
    others = "" if rulebook.is_on(TOOLS) else f" Only terminal output is counted until `{TOOLS}` is approved."
    replayed = replace(
        suggestion,
        saved_tokens=round(scale * EXPECTED_SAVING * sum(output.tokens for output in saving.shrunk)),
        saved_usd=saving.dollars and scale * saving.dollars,
        calls=round(scale * len(saving.shrunk)),
        estimated=True,
        call_ids=tuple(output.id for output in largest if read_output(db, output.id))[:MOST_PREVIEWS],
        risk="medium",
        risk_reason=f"The agent fetches back what it needs again; {MISSED_REQUESTS:.0%} more requests are paid for."
        f" Results before signed thinking stay whole, which the log does not show.{others}",
    )
    return [replayed]


def _stretches(window: Window) -> list[list[Step]]:
    """Starts afresh wherever the context fell, since the host itself then cleared old results."""
    stretches: list[list[Step]] = []
    for turn, arrived in zip(window.turns, window.arrivals(), strict=False):
        if not stretches or turn.usage.context < CLEARED_BELOW * stretches[-1][-1][0].usage.context:
            stretches.append([])
        stretches[-1].append((turn, arrived))
    return stretches


def _replay(steps: list[Step], ratio: float, rulebook: Rulebook, saving: _Saving) -> None:
    """Asks before each request which results would shrink. Sizes are in characters, as the engine takes them."""
    prices, outputs, shrunk = PriceList(), list[Output](), set[int]()
    conversation, removed = Conversation([], [], 0, 0, 0), 0
    chars_per_token = CHARS_PER_TOKEN / ratio  # by the provider's count
    for number, (turn, arrived) in enumerate(steps):
        length = max(0, round(turn.usage.context * chars_per_token) - removed)
        old_length = max(0, length - sum(output.tokens for output in arrived) * CHARS_PER_TOKEN)
        results = conversation.results + [_sized(output, number, old_length, rulebook) for output in arrived]
        conversation = conversation._replace(results=results, turns=number, length=length)
        outputs += arrived
        cache = cache_of(turn.model, turn.time - steps[max(0, number - 1)][0].time)
        batch, uncached = choose_batch(conversation, shrunk, {}, cache, rulebook.programs), 0
        if batch:
            short = {at: " " * round(len(results[at].text) * (1 - EXPECTED_SAVING)) for at in batch}
            conversation = conversation.with_texts(short)
            removed += length - conversation.length
            uncached = max(0, old_length - results[batch[0]].start - (length - conversation.length))
            shrunk.update(batch)
        if price := prices.of(turn.model, turn.usage.context, turn.time):
            dollars = _saved(turn, price, removed / chars_per_token, uncached / chars_per_token) if shrunk else 0
            saving.dollars = (saving.dollars or 0) + dollars
    saving.shrunk += [outputs[at] for at in shrunk]


def _saved(turn: Turn, price: Price, removed: float, uncached: float) -> float:
    """Returns what one request saves, with some tokens removed and some others no longer in the cache."""
    usage = turn.usage
    removed_from_cache = min(removed, usage.cache_read)
    removed_fresh = min(removed, usage.context) - removed_from_cache
    rewritten = min(uncached, usage.cache_read - removed_from_cache)
    fresh_rate = price.cache_write if usage.cache_write else price.input
    saved = (removed_from_cache + rewritten) * price.cache_read + (removed_fresh - rewritten) * fresh_rate
    return saved / MILLION - MISSED_REQUESTS * price.of_request(usage)


def _sized(output: Output, turn: int, start: int, rulebook: Rulebook) -> ToolResult:
    """Returns a result with blanks for its text, since the choice of a batch looks only at its length."""
    arguments = json.dumps({"command" if output.terminal else "path": output.command})
    text = " " * (output.tokens * CHARS_PER_TOKEN)
    return ToolResult(output.id, output.tool, arguments, text, turn, start, output.terminal or rulebook.is_on(TOOLS))


def preview(replay: Replay, rulebook: Rulebook) -> Comparison:
    """A real short form leaves out the names that stand elsewhere in the context, so it is often shorter."""
    request = Request(replay.call.command, replay.call.exit_code, tool=replay.call.tool)
    return Replacement(replay.text, short_form(replay.text, replay.text, request, replay.id, (), rulebook))
