"""Measures what termprune adds to a call in real Codex, against a scripted model.

    python benchmarks/codex_latency.py

The time of a call runs from one request to the next. The set-ups take turns so that they share the machine's noise.
"""

import json
import statistics
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.e2e.hosts.agents import Agent

ROUNDS, CALLS = 3, 15
COMMANDS = {"a file read": "cat {}.py", "150 lines of tests": "./pytest -v {}"}
SUITE = """\
#!/bin/sh
sleep 0.3
for n in $(seq 149); do echo "tests/test_mod$2.py::test_case_$n PASSED"; done
echo "149 passed in 1.20s"
"""


def set_up(folder: Path, is_connected: bool) -> Agent:
    agent = Agent("codex", folder)
    agent.write("project/pytest", SUITE)
    (agent.project / "pytest").chmod(0o755)
    for number in range(CALLS):
        agent.write(f"project/{number}.py", "".join(f"def rule_{number}_{n}(): return {n}\n" for n in range(150)))
    if is_connected:
        agent.termprune("init", "codex")
        agent.termprune("approve", "--builtin")
    return agent


def milliseconds(agent: Agent, command: str, in_code_mode: bool) -> list[float]:
    steps = ["ls", *(command.format(number) for number in range(CALLS))]  # the first call fills the caches
    if in_code_mode:
        steps = [
            {"code": f"text(await tools.exec_command({{cmd: {json.dumps(step)}, login: false}}))"} for step in steps
        ]
    session = agent.play(*steps, command=[*agent.setup.command, *["-m", "gpt-6.3-astra"] * in_code_mode])
    return [1000 * (later - earlier) for earlier, later in pairwise(session.times[1:])]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        agents = [set_up(Path(folder, "plain"), False), set_up(Path(folder, "connected"), True)]
        for mode in ("code mode", "direct"):
            for name, command in COMMANDS.items():
                times: list[list[float]] = [[], []]
                for _ in range(ROUNDS):
                    for agent, taken in zip(agents, times, strict=True):
                        taken += milliseconds(agent, command, mode == "code mode")
                plain, connected = map(statistics.median, times)
                print(
                    f"{mode:<11}{name:<20}{plain:7.1f} ms a call, {connected - plain:+6.1f} with termprune", flush=True
                )


if __name__ == "__main__":
    main()
