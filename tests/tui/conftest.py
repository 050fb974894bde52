import pytest

from tests.suggestions.noisy_script import log_three_runs
from tests.usage.fixed_log import fill


@pytest.fixture(autouse=True)
def without_waiting(monkeypatch):
    """Skips the pauses meant for people, and the frames that no test looks at."""
    monkeypatch.setattr("profiler.tui.screens.explore.CURSOR_REST", 0)
    monkeypatch.setattr("profiler.tui.screens.editor.TYPING_PAUSE", 0)
    monkeypatch.setattr("profiler.tui.app.POLL_SECONDS", 0.5)
    monkeypatch.setattr("textual.screen.Screen._compositor_refresh", lambda screen: screen._dirty_widgets.clear())


@pytest.fixture(autouse=True)
def connected(monkeypatch):
    agents = {"claude-code"}
    monkeypatch.setattr("profiler.usage.summary.connected_agents", lambda: agents)
    return agents


@pytest.fixture
def fixed_log(home):
    fill(home)


@pytest.fixture
def noisy_runs():
    return log_three_runs()
