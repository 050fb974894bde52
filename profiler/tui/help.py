"""The help window and the palette's entries, both made from the keys that work at that moment."""

from rich.text import Text
from textual.binding import ActiveBinding
from textual.screen import Screen

from profiler.report.words import literal

TERMS = {
    "Bill": "The usage that providers reported, at list prices. A subscription costs less.",
    "Tokens": "Tool output as the agent got it, estimated.",
    "Saved": "What pruning did take out, less what was fetched back.",
    "Prunable": "What the built-in rules would have taken out. Drawn as ╍ in a bar.",
    "With re-reads": "Each later model request reads a result again. This counts all those reads.",
    "Cost": "Of those reads, with cache writes and cache reads priced as such.",
    "~": "Estimated from a sample of the log.",
}


def working_keys(screen: Screen[object]) -> list[tuple[str, ActiveBinding]]:
    """Each action once, with all of its keys."""
    actions: dict[str, list[ActiveBinding]] = {}
    for active in screen.active_bindings.values():
        if active.enabled:
            actions.setdefault(active.binding.action, []).append(active)
    return [
        (" ".join(dict.fromkeys(screen.app.get_key_display(active.binding) for active in same)), same[0])
        for same in actions.values()
    ]


def help_text(screen: Screen[object]) -> Text:
    own, lists, everywhere = dict[str, str](), dict[str, str](), dict[str, str]()
    for keys, active in working_keys(screen):
        section = own if active.node is screen else everywhere if active.node is screen.app else lists
        section[keys] = active.binding.tooltip or active.binding.description
    lines = [literal(" ".join((type(screen).__doc__ or "").split()))]
    for title, pairs in {"This screen": own, "This pane": lists, "Everywhere": everywhere, "Figures": TERMS}.items():
        if pairs:
            lines += [Text(), literal(title, "bold")]
            lines += [literal(f"{name:<15}", "accent") + literal(meaning) for name, meaning in pairs.items()]
    return Text("\n").join(lines)
