"""Notes the MCP servers, skills and instruction files that a host put at the start of the prompt, and their use."""

import re
from collections import defaultdict

from profiler.history.events import Load
from termprune.engine.tokens import estimate
from termprune.log.bills import INSTRUCTIONS, MCP_SERVER, PLUGIN, SKILL, Loaded
from termprune.log.turns import Place

_LISTED_SKILL = re.compile(r"^- ([\w.:/-]+?)(?:: .*)?$", re.MULTILINE)
_USED_SKILL = re.compile(r"<command-name>/?([\w.:-]+)<|<skill>\s*<name>([\w.:-]+)<|/([\w.-]{1,80})/SKILL\.md")


class Loads:
    def __init__(self) -> None:
        self._texts: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        self._used: set[tuple[str, str]] = set()

    def add_skills(self, listing: str) -> None:
        for line in _LISTED_SKILL.finditer(listing):
            self._texts[SKILL, line[1]].add(line[0])

    def add_server(self, server: str, text: str) -> None:
        self._texts[MCP_SERVER, re.sub(r"[^\w-]", "_", server)].add(text)  # as its tools' names spell it

    def add_tool(self, tool: str, definition: str) -> None:
        if server := _server_of(tool):
            self.add_server(server, definition)

    def add_instructions(self, path: str, text: str) -> None:
        self._texts[INSTRUCTIONS, path] = {text}

    def note_call(self, tool: str, skill: str = "") -> None:
        if server := _server_of(tool):
            self._used.add((MCP_SERVER, server))
        if skill:
            self._used.add((SKILL, skill))

    def note_text(self, text: str) -> None:
        """Takes a prompt or a command, either of which may call for a skill."""
        self._used.update((SKILL, "".join(names)) for names in _USED_SKILL.findall(text))

    def events(self, place: Place, time: float, whole_plugins: bool = False) -> list[Load]:
        """With `whole_plugins`, the skills named `plugin:skill` count together, as they cannot be turned off alone."""
        found: dict[tuple[str, str], Loaded] = {}
        for kind, name in self._texts.keys() | self._used:
            plugin, _, skill = name.partition(":") if kind == SKILL else ("", "", "")
            key = (PLUGIN, plugin) if whole_plugins and skill else (kind, name)
            so_far = found.get(key, Loaded(*key))
            tokens = so_far.tokens + sum(map(estimate, self._texts.get((kind, name), ())))
            found[key] = Loaded(*key, tokens, so_far.used or not self._used.isdisjoint([(kind, name), (kind, skill)]))
        return [Load(place, loaded, time) for loaded in found.values()]


def _server_of(tool: str) -> str:
    return tool.split("__")[1] if tool.startswith("mcp__") else ""
