"""Takes off what CI services and task runners put before every line, and says it once instead."""

import re
from collections import Counter

from termprune.engine.result import Row

_CI = (
    r"(?:([^\t]{1,200})\t([^\t]{1,200})\t)?\ufeff?"  # `gh run view --log`
    r"(?:\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7}Z"  # GitHub Actions, Azure Pipelines
    r"|\d{4}-\d\d-\d\dT[\d:]{8}\.\d{6}Z \d\d[OE]\+?"  # GitLab
    r"|\[\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z\]) ?"  # Jenkins
)
_TASK = (
    r"((?:@[\w.-]+/)?[a-z][\w-]*(?::[a-z][a-z\d-]*)+):(?: |$)"  # turbo
    r"|([a-z][\w.-]*[-_]\d+) +\|(?: |$)"  # docker compose
)
_PROBED_LINES = 20
_MIN_PREFIXED_LINES = 3


def without_prefixes(lines: list[str]) -> tuple[list[str], dict[int, str]]:
    """Also returns, by position, the remark that stands for each line's prefix."""
    probed = [line[:450] for line in lines[:: len(lines) // _PROBED_LINES + 1]]
    for pattern, remark_for in ((_CI, _job_remark), (_TASK, _task_remark)):
        prefix_of = re.compile(pattern).match
        if sum(bool(prefix_of(line)) for line in probed) * 2 > len(probed):
            prefixes = {at: found for at, found in enumerate(map(prefix_of, lines)) if found}
            remarks = {at: remark_for(*found.groups()) for at, found in prefixes.items()}
            sizes = Counter(remarks.values())
            remarks = {at: remark for at, remark in remarks.items() if sizes[remark] >= _MIN_PREFIXED_LINES}
            return [line[prefixes[at].end() :] if at in remarks else line for at, line in enumerate(lines)], remarks
    return lines, {}


def _job_remark(job: str, step: str) -> str:
    name = job if step == "UNKNOWN STEP" else f"{job}: {step}"
    return f"job {name}; timestamps omitted" if job else "timestamps omitted"


def _task_remark(task: str, service: str) -> str:
    return f"from {task or service}"


def with_remarks(rows: list[Row], remarks: dict[int, str]) -> list[Row]:
    remarked: list[Row] = []
    current = ""
    for row in rows:
        remark = remarks.get(row.number, "no prefix" if current.startswith("from ") else current)
        remarked.append(row._replace(above=f"[{remark}]") if remark != current else row)
        current = remark
    return remarked
