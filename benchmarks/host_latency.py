"""Measures what termprune and rtk add to a call in real Claude Code, against a scripted model.

    python benchmarks/host_latency.py [PATH_TO_RTK]

The time of a call runs from one request to the next. Each set-up plays the same commands, which print 150 lines,
and the set-ups take turns so that they share the machine's noise.
"""

import os
import statistics
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.e2e.hosts.agents import Agent

ROUNDS, CALLS = 5, 30
SUITE = """\
#!/bin/sh
for n in $(seq 149); do echo "tests/test_mod$2.py::test_case_$n PASSED"; done
echo "149 passed in 1.20s"
"""


def set_up(name: str, folder: Path) -> Agent:
    agent = Agent("claude-code", folder)
    agent.write("bin/pytest", SUITE)
    (agent.home / "bin/pytest").chmod(0o755)
    agent.env["PATH"] = f"{agent.home}/bin:{agent.env['PATH']}"
    if name == "rtk":
        (agent.home / "bin/rtk").symlink_to(os.path.abspath(sys.argv[1]))
        hooks = {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "rtk hook claude"}]}]}
        agent.change_settings(".claude/settings.json", lambda settings: settings.update(hooks=hooks))
    elif name != "no hook":
        agent.termprune("init", "claude-code")
        agent.termprune("approve", "--builtin")
    if name == "termprune, no prefix":
        agent.change_settings(".claude/settings.json", lambda settings: settings.pop("env"))
    if name == "termprune, no plugin":
        agent.termprune("init", "claude-code", "--no-plugin")
    return agent


def main() -> None:
    names = ["no hook", "termprune", "termprune, no prefix", "termprune, no plugin", *(["rtk"] if sys.argv[1:] else [])]
    with tempfile.TemporaryDirectory() as folder:
        agents = {name: set_up(name, Path(folder, str(index))) for index, name in enumerate(names)}
        times: dict[str, list[float]] = {name: [] for name in names}
        for _ in range(ROUNDS):
            for name, agent in agents.items():
                session = agent.play(*(f"pytest -v {number}" for number in range(CALLS)))
                assert (len(session.results[-1]) < 2000) == (name != "no hook"), session.results[-1]
                times[name] += [1000 * (later - earlier) for earlier, later in pairwise(session.times)]
    figures = {name: (statistics.median(each), statistics.quantiles(each, n=10)[0]) for name, each in times.items()}
    print(f"{'ms a call':<22}{'median':>8}{'added':>7}{'fastest tenth':>15}{'added':>7}")
    for name, (median, fastest) in figures.items():
        added = [figure - base for figure, base in zip(figures[name], figures["no hook"], strict=True)]
        print(f"{name:<22}{median:8.1f}{added[0]:+7.1f}{fastest:15.1f}{added[1]:+7.1f}")


if __name__ == "__main__":
    main()
