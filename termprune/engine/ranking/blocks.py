"""Finds the block of each error and warning: its stack, source excerpt, expected and actual values."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from termprune.engine.patterns import compiled
from termprune.engine.ranking import tuning
from termprune.engine.rulebook import Rule
from termprune.engine.signals import DROP, ERROR, EXIT, FOLD, HARMLESS, LIBRARY, STEP, SUMMARY, WARNING

MAX_BLOCK_LINES = 400
FAILED_TEST, LOCATION = "core/failed-test", "core/location"
TRACEBACK = "Traceback (most recent"
_BARE_PLACE = re.compile(r"\s*+(?:--> )?\S++(?: \+0x\w+)?\s*")
_CONTINUES = re.compile(
    r"\s*(?:\d* ?[|│] ?|[-+>] |(?:\+\+\+|@@) |at |#\d+ |#  +\S|\^|~|= |-->|==\d+== +\S"
    r"|(?i:note|help|hint|expected|actual|received|got|want|caused by)\b"
    r"|\S+:\d+(?::\d+)?: (?:note|help))"
)


class Block(NamedTuple):
    """The lines of one error or warning, as positions. `end` is exclusive."""

    head: int
    end: int
    severity: str
    is_titled: bool  # the head names a test or a step, and the cause comes below
    message: int  # the line that says what went wrong, as far as the head tells


def find_blocks(texts: Sequence[str], rules: Sequence[Rule], continued: Collection[int]) -> list[Block]:
    """`continued` are the positions of lines that carry on the message of the line above."""
    blocks: list[Block] = []
    taken = 0  # the end of the last block
    for at in [at for at, rule in enumerate(rules) if rule.action in (ERROR, WARNING) or rule.id == LOCATION]:
        rule, head, message = rules[at], at, at
        if at < taken and (rule.until or (rule.action == ERROR and blocks[-1].severity != ERROR)):
            blocks[-1] = blocks[-1]._replace(end=at)
        elif at < taken:
            continue
        end = _declared_end(at, texts, rules) if rule.until else _natural_end(at, texts, rules)
        while end in continued:
            end += 1
        if _is_bare_place(at, texts, rules):
            if texts[at].lstrip().startswith("-->") and at > taken and texts[at - 1].strip():
                head = message = at - 1  # an arrow to a place stands under its message
            elif end == at + 1:
                continue  # a place alone is a frame, not a finding
        elif blocks and at <= taken + 1 and rule.id != LOCATION and _is_bare_place(blocks[-1].message, texts, rules):
            head = blocks.pop().head  # some compilers print the place and the source first, and the message last
        is_titled = bool(rule.until) or rule.id == FAILED_TEST or (end > at + 2 and _is_underlined(at, texts))
        blocks.append(Block(head, end, rule.action, is_titled, message))
        taken = end
    return blocks


def _is_bare_place(at: int, texts: Sequence[str], rules: Sequence[Rule]) -> bool:
    return rules[at].id == LOCATION and bool(_BARE_PLACE.fullmatch(texts[at]))


def _declared_end(head: int, texts: Sequence[str], rules: Sequence[Rule]) -> int:
    ends = compiled(rules[head].until.encode()).search
    for at in range(head + 1, min(head + MAX_BLOCK_LINES, len(texts))):
        if rules[at].until or rules[at].action == EXIT or ends(texts[at].encode("utf-8", "replace")):
            return at
    return min(head + MAX_BLOCK_LINES, len(texts))


def _natural_end(head: int, texts: Sequence[str], rules: Sequence[Rule]) -> int:
    """A block that no rule ends goes on while lines are indented under the head, or look like a stack or an excerpt."""
    is_traceback = TRACEBACK in texts[head]
    if head + 1 < len(texts) and rules[head + 1] is rules[head] and not is_traceback and not indent(texts[head + 1]):
        return head + 1  # one of a list, which may be very long
    depth = indent(texts[head])
    if is_traceback and head + 1 < len(texts):  # it may be glued to the end of an indented line
        depth = min(depth, max(indent(texts[head + 1]) - 1, 0))
    # A bare "Failure:", with the paragraph below it.
    announces = len(texts[head].split()) == 1 or texts[head].startswith("__")
    is_underlined = _is_underlined(head, texts)
    announces = announces or is_underlined
    end = head + 1 + is_underlined
    for at in range(end, min(head + MAX_BLOCK_LINES, len(texts))):
        text, action = texts[at], rules[at].action
        if not text.strip():
            if at - end >= 2:
                break
            continue
        if action in (EXIT, STEP, SUMMARY) or (action in (DROP, FOLD, HARMLESS) and indent(text) <= depth):
            break
        is_paragraph = announces and at == end and (action not in (ERROR, WARNING) or TRACEBACK in text)
        is_traceback = is_traceback or (is_paragraph and TRACEBACK in text)
        is_paragraph = is_paragraph and (not is_traceback or TRACEBACK in text)
        if indent(text) > depth or action == LIBRARY or is_paragraph or _CONTINUES.match(text, 0, 200):
            end = at + 1
        elif is_traceback:
            return at + 1  # Python names the exception last
        elif (
            at > head + tuning.MESSAGE_LINES
            or action in (ERROR, WARNING)
            or rules[at].id == LOCATION
            or not texts[at - 1].strip()
        ):
            break
    return end


def _is_underlined(head: int, texts: Sequence[str]) -> bool:
    return head + 2 < len(texts) and texts[head + 1].startswith("-----") and TRACEBACK in texts[head + 2]


def indent(text: str) -> int:
    return len(text) - len(text.lstrip())
