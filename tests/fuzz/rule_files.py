"""Any rule file is refused with its line, or else can be cached and used."""

import json
from pathlib import Path

from tests.fuzz.harness import fuzz, instrumented

with instrumented():
    from termprune.engine.prune import prune_text
    from termprune.engine.result import Request
    from termprune.engine.secrets import mask
    from termprune.errors import RuleError
    from termprune.rulefiles.load import builtin_folder, load_rulebook
    from termprune.rulefiles.parse import parse_rule_file
    from termprune.rulefiles.problems import failing_samples

BUILT_IN = load_rulebook(explicit=True)
OUTPUT = '{"level": "error", "message": "lost", "errors": [{"text": "é"}]}\nstep 1 of 9 done\nerror: it broke\n' * 6


def check(data):
    try:
        file = parse_rule_file(data.decode("utf-8", "replace"), "fuzzed.yaml", "user")
    except RuleError as error:
        assert error.line >= 1
        return
    json.dumps(file)
    if file.pack:
        rulebook = BUILT_IN.plus([file.pack], file.enable, file.disable)
        failing_samples(file.pack, rulebook)
        mask(OUTPUT, rulebook)
        prune_text(OUTPUT, Request(next(iter(file.pack.commands), ""), 1), rulebook)


if __name__ == "__main__":
    fuzz(check, [path.read_bytes() for path in Path(builtin_folder()).glob("*.yaml")])
