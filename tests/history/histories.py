"""Writes small histories, and reads back what was imported."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from termprune.log.database import connect
from termprune.log.outputs import read_output

FIXTURES = Path(__file__).parent / "fixtures"  # trimmed from what the real hosts wrote beside a scripted model
START = 1_790_000_000


def query(sql, *values):
    with closing(connect()) as db:
        return [tuple(row) for row in db.execute(sql, values)]


def calls(columns="command, exit_code"):
    return query(f"SELECT {columns} FROM calls ORDER BY time, seq")


def outputs():
    with closing(connect()) as db:
        return [read_output(db, call_id) for (call_id,) in calls("id")]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def write(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(lines(records), encoding="utf-8")
    return path


def stamp(second):
    return datetime.fromtimestamp(START + second, UTC).isoformat()


def claude_says(second, block, session="s1", message_id=None, output_tokens=5):
    usage = {"input_tokens": 10, "output_tokens": output_tokens}
    message = {"id": message_id or f"msg_{second:020}", "model": "m", "content": [block], "usage": usage}
    return {
        "type": "assistant",
        "sessionId": session,
        "cwd": "/src/app",
        "timestamp": stamp(second),
        "message": message,
    }


def claude_call(second, command, output, session="s1", message_id=None):
    call_id = f"toolu_{second:020}"
    use = {"type": "tool_use", "id": call_id, "name": "Bash", "input": {"command": command}}
    result = {"content": [{"type": "tool_result", "tool_use_id": call_id, "content": output}]}
    answer = {"type": "user", "sessionId": session, "timestamp": stamp(second + 1), "message": result}
    return [claude_says(second, use, session, message_id), answer]


def codex(*records, meta=None):
    """Each record is a payload of a response item, or a type and its payload."""
    typed = [record if isinstance(record, tuple) else ("response_item", record) for record in records]
    typed.insert(0, ("session_meta", meta or {"id": "thread", "cwd": "/src/app"}))
    return [{"timestamp": stamp(at), "type": kind, "payload": payload} for at, (kind, payload) in enumerate(typed)]


def codex_call(call_id, name, arguments, output):
    request = {"type": "function_call", "call_id": call_id, "name": name, "arguments": json.dumps(arguments)}
    return request, {"type": "function_call_output", "call_id": call_id, "output": output}


def opencode_rows(table):
    return [json.loads(line) for line in (FIXTURES / f"opencode/{table}.jsonl").read_text().splitlines()]


def opencode_database(path):
    db = sqlite3.connect(path, isolation_level=None)
    db.executescript("PRAGMA journal_mode = WAL;" + (FIXTURES / "opencode/schema.sql").read_text())
    for table in ("session", "message", "part"):
        for row in opencode_rows(table):
            db.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", [*row.values()])
    return db
