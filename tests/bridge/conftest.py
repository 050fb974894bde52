import pytest

from tests.bridge.client import Client


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project/tests").mkdir(parents=True)
    (tmp_path / "project/tests/test_fx.py").write_text("\n" * 40)
    return tmp_path / "project"


@pytest.fixture
def client(home, project, forked_termprune):
    with Client(project, command=forked_termprune) as client:
        yield client


@pytest.fixture
def write_rules(home):
    def write(text):
        (home / "rules").mkdir(parents=True, exist_ok=True)
        (home / "rules/mine.yaml").write_text(text)

    return write
