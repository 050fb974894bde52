"""A script that no pack knows, and ways to log its runs."""

import random

from termprune.log.calls import Call
from termprune.pipeline.service import handle

COMMAND = "./sync_catalog.sh --all"
SHOPS = ["oslo", "lima", "perth", "quito", "turin", "kyoto", "accra", "leeds", "bergen", "austin", "porto", "delhi"]


def run_output(seed, items=150):
    rng = random.Random(seed)
    lines = [f"catalog sync 2.4 starting with {rng.randrange(2, 9)} workers"]
    for item in range(1, items + 1):
        clock = f"2026-03-{seed + 1:02} 10:{item // 60:02}:{item % 60:02}"
        shop = rng.choice(SHOPS)
        lines.append(f"{clock} [{item}/{items}] synced shard {rng.getrandbits(32):08x} of {shop} state=clean retries=0")
        if item % 3 == 0:
            lines.append(f"{clock} heartbeat from worker-{rng.randrange(8)} after {rng.uniform(0, 90):.1f}ms")
        if item % 10 == 0:
            lines.append(f"cache warm {rng.randrange(100)}%")
    return [*lines, f"Wrote {rng.randrange(1000, 9000)} products to catalog.db"]


def log(lines, command=COMMAND, exit_code=0, **fields):
    """Logs a call as a hook would, and returns what the agent gets."""
    return handle(Call("hook", command=command, exit_code=exit_code, **fields), "\n".join(lines) + "\n")


def log_three_runs(**fields):
    return [log(run_output(seed), **fields) for seed in range(3)]
