"""The report as CSV that a spreadsheet opens without running anything."""

import csv
import io

from profiler.report.gather import Report
from profiler.report.records import bill_rows, section_rows
from profiler.report.words import printable

FIELDS = (
    *("by", "name", "calls", "tokens", "saved_tokens", "prunable_tokens", "carried_tokens", "input_share", "cost_usd"),
    *("kind", "tool", "command", "lines", "sampled"),
    *("bill_usd", "saved_usd", "prunable_usd", "requests", "input_tokens", "cache_read_tokens", "output_tokens"),
    *("how", "assumes"),
)
FORMULA_STARTS = tuple("=+-@＝＋－＠")


def to_csv(report: Report, is_whole: bool) -> str:
    output = io.StringIO()
    # Text is always quoted, since a spreadsheet may be set to split at semicolons, and commands are full of them.
    writer = csv.DictWriter(output, FIELDS, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for section, rows in (section_rows(report) | (bill_rows(report) if is_whole else {})).items():
        writer.writerows({"by": section} | {field: _inert(value) for field, value in row.items()} for row in rows)
    return output.getvalue()


def _inert(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text
