"""The jobs that run in a process of their own. They are pickled by name, so nothing here may import Textual."""

import sqlite3

from profiler.health.checkup import Concern, concerns
from profiler.suggestions import Suggestion, suggest
from profiler.worker_process import Progress


def advice(project: str, db: sqlite3.Connection, progress: Progress) -> tuple[list[Suggestion], list[Concern]]:
    return suggest(db, project, progress), concerns(db)


def import_found_histories(db: sqlite3.Connection, progress: Progress) -> str:
    from profiler.history import find_histories, import_histories  # too slow to import for every job

    if not find_histories():
        return "No histories in the usual places. To name one: termprune import PATH"
    summary = import_histories(progress=progress)
    return "\n".join([summary.describe(), *(f"Skipped {problem}" for problem in summary.problems[:3])])
