from termprune.engine.content import compact
from termprune.engine.result import Draft, Row
from termprune.engine.tokens import estimate
from termprune.rulefiles.load import builtin_rulebook


def draft_of(lines):
    return Draft([Row(number, text) for number, text in enumerate(lines, 1)], [], False)


def compacted(command, lines, budget=None):
    return compact(draft_of(lines), builtin_rulebook().classify(command), builtin_rulebook(), budget)


def printed(draft):
    """The lines that the agent would read, markers in their place."""
    parts = [(row.number, [row.above, row.text] if row.above else [row.text]) for row in draft.rows]
    parts += [(gap.first, [f"[{gap.marker}]"]) for gap in draft.omitted if gap.marker]
    return [text for _, texts in sorted(parts) for text in texts]


def tokens(draft):
    return estimate("\n".join(printed(draft)))


def assert_accounts_for(draft, lines):
    """Each line is shown or omitted, exactly once and in order."""
    shown = [row.number for row in draft.rows]
    omitted = [number for gap in draft.omitted for number in range(gap.first, gap.last + 1)]
    assert shown == sorted(shown)
    assert sorted(shown + omitted) == list(range(1, len(lines) + 1))


def source(count, start=0):
    return [f"    total_{n} = compute(first_{n}, second_{n}) + offset" for n in range(start, start + count)]


def file_diff(path, added):
    header = [f"diff --git a/{path} b/{path}", "index 1a2b3c4..5d6e7f8 100644", f"--- a/{path}", f"+++ b/{path}"]
    return [*header, f"@@ -1,0 +1,{added} @@", *("+" + line for line in source(added))]
