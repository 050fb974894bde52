"""A small log with fixed times and ids, written row by row so that it does not depend on the built-in rules."""

import json
import zlib
from contextlib import closing

from termprune.log.database import connect
from termprune.log.outputs import packed_chunks, write_chunks
from termprune.log.turns import Place, Turn, Usage, write_turn

NOON = 1_772_452_800  # 2026-03-02 12:00 UTC
DAY = 86400
MODEL = "fixture-1"
PRICES = f"prices:\n  {MODEL}: {{input: 10, output: 50, cache_read: 1, cache_write: 12.5}}\n"


def add_call(db, call_id, output=None, *, tokens=100, **fields):
    row = {"id": call_id, "time": NOON, "source": "hook", "agent": "claude-code", "session": "s1"}
    row |= {"project": "/src/shop", "output_hash": call_id}
    row |= dict.fromkeys(("tokens_raw", "tokens_host", "tokens_shown", "tokens_pruned"), tokens)
    if output is not None:
        data = output.encode()
        row |= {"line_count": output.count("\n"), "byte_count": len(data), "output_hash": str(zlib.crc32(data))}
        write_chunks(db, call_id, packed_chunks(data))
    row |= fields
    row.setdefault("program", row.get("command", "").split(" ")[0].removeprefix("./") if row.get("terminal", 1) else "")
    db.execute(f"INSERT INTO calls ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", list(row.values()))


def add_turn(
    db, time, uncached=0, read=0, write=0, output=0, *, session="s1", subagent="", agent="claude-code", model=MODEL
):
    usage = Usage(uncached, read, write, output)
    write_turn(db, Turn(Place(agent, session, subagent), f"{subagent}{time}", time, model, usage), False)


def add_compaction(db, time, session="s1", subagent=""):
    db.execute("INSERT INTO compactions VALUES ('claude-code', ?, ?, ?)", [session, subagent, time])


def sync_output(run):
    copied = [f"copying assets/img_{run}{n:03}.png to the bucket ({n * 37 % 900 + 100} KB)" for n in range(60)]
    return "\n".join(["Syncing the shop's assets", *copied, f"Done: 60 files in {run + 2}s", ""])


def check_output(run):
    checked = [f"checking module shop.part_{run}{n:02} ... fine" for n in range(40)]
    checked[25] = "error: shop/cart.py:31: total is rounded twice"
    return "\n".join([*checked, "1 problem in 40 modules", ""])


def fill(home):
    """Two projects and agents over five days; s1 has reported turns and a compaction, and check.sh is pruned."""
    home.mkdir(exist_ok=True)
    (home / "config.yaml").write_text(PRICES)
    with closing(connect()) as db:
        context = 9000
        for step in range(12):
            time, run = NOON + step * 120, step // 3
            if step == 8:
                add_compaction(db, time - 5)
                context = 9500
            size = (1400, 620, 2300)[step % 3]
            add_turn(db, time, 20, context - 800, 780, 150)
            context += size + 150
            if step % 3 == 0:
                sync = {"command": "./sync.sh --all", "exit_code": 0, "tokens_pruned": 300}
                add_call(db, f"syn{run}", sync_output(run), time=time + 10, tokens=size, **sync)
            elif step % 3 == 1:
                add_call(
                    db, f"chk{run}", check_output(run), time=time + 10, tokens=size, command="./check.sh", exit_code=1
                )
            else:
                read = {"tool": "Read", "terminal": 0, "command": "/src/shop/cart.py", "output_hash": "cart"}
                add_call(db, f"rea{run}", time=time + 10, tokens=size, **read)
        for day in range(1, 5):
            pruned = {"tokens_shown": 60 * day, "tokens_pruned": 60 * day, "pruned": 1, "exit_code": 1}
            pruned |= {"rules": json.dumps({"check/fine": 620 - 60 * day}), "command": "./check.sh"}
            where = {"agent": "codex", "session": "s2", "project": "/src/blog", "time": NOON + day * DAY}
            add_call(db, f"prn{day}", check_output(day), tokens=620, **pruned, **where)
        db.execute("INSERT INTO fetches VALUES (?, 'prn3', 2, 6, '', 70)", [NOON + 3 * DAY + 30])
        db.execute("INSERT INTO outcomes VALUES ('s2', 'failure', ?)", [NOON + 4 * DAY])
        db.executemany("INSERT INTO holdout VALUES (?, ?)", [("s1", 1), ("s2", 0)])
