import json
from contextlib import closing

import pytest

from termprune.hosts.hook import answer_to
from termprune.log.database import connect


@pytest.fixture
def hook():
    return lambda payload: json.loads(answer_to(json.dumps(payload).encode()) or "{}")


@pytest.fixture
def rows():
    def read(table="calls"):
        with closing(connect()) as db:
            return [dict(row) for row in db.execute(f"SELECT * FROM {table}")]

    return read


@pytest.fixture
def approve(home):
    def enable(*ids):
        (home / "rules").mkdir(parents=True, exist_ok=True)
        (home / "rules/approved.yaml").write_text(f"enable: [{', '.join(ids or ['builtin'])}]\n")

    return enable
