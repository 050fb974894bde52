"""Any bytes pass through the engine with its promises kept. The first two bytes choose the request."""

from pathlib import Path

from tests.fuzz.harness import fuzz, instrumented

with instrumented():
    import termprune.engine.content
    import termprune.engine.formats
    import termprune.engine.stages  # noqa: F401
    from termprune.engine.prune import prune_text
    from termprune.engine.result import Request
    from termprune.engine.secrets import mask_bytes
    from termprune.engine.terminal import plain
    from termprune.rulefiles.load import load_rulebook
    from tests.engine.promises import COMMANDS, CONTENT_COMMANDS, check_result

RULEBOOK = load_rulebook(explicit=True)
ALL_COMMANDS = COMMANDS + CONTENT_COMMANDS


def check(data):
    (command, choice), output = data[:2].ljust(2, b"\0"), data[2:]
    exit_code, budget = (1, 0, None)[choice % 3], (None, None, 40, 300)[choice % 4]
    request = Request(ALL_COMMANDS[command % len(ALL_COMMANDS)], exit_code, budget=budget)
    assert mask_bytes(output, RULEBOOK).count(b"\n") == output.count(b"\n")
    check_result(plain(output), prune_text(plain(output), request, RULEBOOK), RULEBOOK)


if __name__ == "__main__":
    recordings = sorted((Path(__file__).parents[1] / "packs/recordings").glob("*.log"))
    fuzz(check, [bytes([number, number]) + path.read_bytes()[-3000:] for number, path in enumerate(recordings)], 4000)
