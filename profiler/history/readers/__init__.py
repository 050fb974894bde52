"""One reader for each agent's history."""

from profiler.history.readers.base import HistoryReader
from profiler.history.readers.claude_code import ClaudeCode
from profiler.history.readers.codex import Codex
from profiler.history.readers.copilot import Copilot
from profiler.history.readers.exported import Exported
from profiler.history.readers.gemini import Gemini
from profiler.history.readers.mini_swe_agent import MiniSweAgent
from profiler.history.readers.opencode import OpenCode
from profiler.history.readers.pi import Pi
from profiler.history.readers.plain import Plain
from profiler.history.readers.vscode import VSCode

READERS: tuple[type[HistoryReader], ...] = (
    ClaudeCode,
    Codex,
    Gemini,
    Copilot,
    OpenCode,
    VSCode,
    Pi,
    MiniSweAgent,
    Exported,
    Plain,
)
