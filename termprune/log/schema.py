"""The call log's tables. Times are seconds since 1970, missing text is '', and token counts are estimates."""

import time

from sqlite_utils import Database, Migrations

from termprune.log.forgotten import ALWAYS, FORMAT_1, checksum

migrations = Migrations("termprune")


@migrations()
def m001_initial(db: Database) -> None:
    for statement in _INITIAL.split(";\n"):
        db.execute(statement)


@migrations()
def m002_whole_conversations(db: Database) -> None:
    # Format 1 knew a forgotten call as one that an import had read and that was not in the log.
    read = {key for (keys,) in db.execute("SELECT calls FROM imports") for key in keys.split()}
    forgotten = read - {checksum(*row) for row in db.execute("SELECT session, host_id FROM calls")}
    for statement in ";".join([_WHOLE_CONVERSATIONS, _WHOLE_BILL, _FORGOTTEN]).split(";\n"):
        db.execute(statement)
    db.conn.executemany("INSERT INTO forgotten VALUES (?, ?, ?)", [(key, *ALWAYS) for key in forgotten])
    db.execute("INSERT INTO forgotten SELECT ?, 0, ? FROM calls LIMIT 1", [FORMAT_1, time.time()])


_INITIAL = """
CREATE TABLE calls (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,                   -- what `termprune show` takes
    time REAL NOT NULL,
    source TEXT NOT NULL,                      -- hook, bridge, run, prune, api, mcp or import
    agent TEXT NOT NULL DEFAULT '',
    session TEXT NOT NULL DEFAULT '',
    subagent TEXT NOT NULL DEFAULT '',
    project TEXT NOT NULL DEFAULT '',
    tool TEXT NOT NULL DEFAULT 'shell',
    terminal INTEGER NOT NULL DEFAULT 1,       -- only a terminal call's output is stored
    command TEXT NOT NULL DEFAULT '',          -- or another tool's target, masked
    program TEXT NOT NULL DEFAULT '',
    family TEXT NOT NULL DEFAULT '',
    exit_code INTEGER,
    duration_ms INTEGER,
    line_count INTEGER NOT NULL DEFAULT 0,
    byte_count INTEGER NOT NULL DEFAULT 0,
    output_hash TEXT NOT NULL DEFAULT '',
    tokens_raw INTEGER NOT NULL DEFAULT 0,
    tokens_host INTEGER NOT NULL DEFAULT 0,    -- what the host shows unpruned, after its own cut
    tokens_shown INTEGER NOT NULL DEFAULT 0,   -- what the agent got
    tokens_pruned INTEGER NOT NULL DEFAULT 0,  -- as delivered, or else with the built-in rules approved
    tokens_spent INTEGER NOT NULL DEFAULT 0,   -- by the summariser
    pruned INTEGER NOT NULL DEFAULT 0,
    rules TEXT NOT NULL DEFAULT '{}',          -- JSON: rule id -> tokens saved
    error_lines INTEGER NOT NULL DEFAULT 0,
    host_id TEXT NOT NULL DEFAULT '',          -- the host's own id of the call
    next_words TEXT NOT NULL DEFAULT ''        -- words of the output that the agent used in its next step
);
CREATE INDEX calls_by_session ON calls (session, time);
CREATE UNIQUE INDEX calls_by_host_id ON calls (host_id, agent, session) WHERE host_id != '';
CREATE INDEX calls_by_time ON calls (time);
CREATE INDEX calls_without_host_id ON calls (time) WHERE host_id = '';
CREATE TABLE outputs (                         -- masked text, in chunks of about a megabyte
    call_id TEXT NOT NULL,
    first_line INTEGER NOT NULL,
    stored REAL NOT NULL DEFAULT 0,
    data BLOB NOT NULL                         -- zlib if small, or else zstd
);
CREATE INDEX outputs_by_call ON outputs (call_id, first_line);
CREATE TABLE views (                           -- the pruned view that was delivered
    call_id TEXT PRIMARY KEY,
    data BLOB NOT NULL                         -- masked JSON, compressed likewise
);
CREATE TABLE fetches (
    time REAL NOT NULL,
    call_id TEXT NOT NULL,
    first INTEGER,
    last INTEGER,
    pattern TEXT NOT NULL DEFAULT '',
    tokens INTEGER NOT NULL
);
CREATE INDEX fetches_by_call ON fetches (call_id);
CREATE TABLE turns (                           -- model calls, as the provider reported them
    agent TEXT NOT NULL,
    session TEXT NOT NULL,
    subagent TEXT NOT NULL DEFAULT '',
    host_id TEXT NOT NULL,
    time REAL NOT NULL,
    model TEXT NOT NULL DEFAULT '',
    input_tokens INTEGER NOT NULL DEFAULT 0,   -- not counting the cache
    cache_read_tokens INTEGER NOT NULL DEFAULT 0,
    cache_write_tokens INTEGER NOT NULL DEFAULT 0,
    output_tokens INTEGER NOT NULL DEFAULT 0,
    UNIQUE (host_id, agent, session)
);
CREATE INDEX turns_by_session ON turns (session, time);
CREATE TABLE compactions (
    agent TEXT NOT NULL,
    session TEXT NOT NULL,
    subagent TEXT NOT NULL DEFAULT '',
    time REAL NOT NULL,
    UNIQUE (session, subagent, time)
);
CREATE TABLE outcomes (
    session TEXT PRIMARY KEY,
    outcome TEXT NOT NULL,
    time REAL NOT NULL
);
CREATE TABLE holdout (
    session TEXT PRIMARY KEY,
    held_out INTEGER NOT NULL
);
CREATE TABLE imports (                         -- how far each history has been read
    path TEXT PRIMARY KEY,
    size INTEGER NOT NULL,
    modified REAL NOT NULL,
    calls TEXT NOT NULL                        -- format 1 kept checksums here, which `forgotten` now holds
)
"""

_WHOLE_CONVERSATIONS = """
ALTER TABLE calls ADD COLUMN view_hash TEXT NOT NULL DEFAULT '' /* of the pruned text that was delivered */;
ALTER TABLE calls ADD COLUMN tokens_shrunk INTEGER NOT NULL DEFAULT 0 /* taken out when the result was old */;
ALTER TABLE calls ADD COLUMN shrunk_after_ms INTEGER NOT NULL DEFAULT 0 /* its age then */;
CREATE TABLE seen (                            -- checksums of the lines that a call put into the context
    call_id TEXT PRIMARY KEY,
    lines BLOB NOT NULL,
    written INTEGER NOT NULL,                  -- the agent wrote them, rather than read them
    withheld BLOB NOT NULL,                    -- of the lines that its view folded
    sources TEXT NOT NULL,                     -- the ids of the calls that its view points to
    run BLOB NOT NULL                          -- of the check that it ran, and of each error
);
CREATE TABLE shrunk (                          -- old results that now stand in a short form
    session TEXT NOT NULL,
    result TEXT NOT NULL,                      -- the message's tool call id, and the hash of its text
    call_id TEXT NOT NULL,
    time REAL NOT NULL,
    tokens_saved INTEGER NOT NULL,
    text TEXT NOT NULL,                        -- masked; '' for a result that was not worth shrinking
    PRIMARY KEY (session, result)
);
CREATE TABLE requests (                        -- when each session's messages were last sent
    session TEXT PRIMARY KEY,
    time REAL NOT NULL
)
"""

_WHOLE_BILL = """
ALTER TABLE turns ADD COLUMN cache_write_1h_tokens INTEGER NOT NULL DEFAULT 0 /* a part of cache_write_tokens */;
ALTER TABLE turns ADD COLUMN prompt_tokens INTEGER NOT NULL DEFAULT 0 /* the next four are described in turns.py */;
ALTER TABLE turns ADD COLUMN reply_tokens INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turns ADD COLUMN argument_tokens INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turns ADD COLUMN first_context_tokens INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turns ADD COLUMN requests INTEGER NOT NULL DEFAULT 1 /* more where the host kept only a sum */;
ALTER TABLE turns ADD COLUMN project TEXT NOT NULL DEFAULT '';
ALTER TABLE imports ADD COLUMN whole INTEGER /* described in imports.py, and NULL where format 1 read it */;
CREATE INDEX turns_by_usage ON turns (input_tokens, cache_read_tokens, output_tokens);
CREATE TABLE loaded (                          -- what a host put into the fixed start of the prompt
    session TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    tokens INTEGER NOT NULL,
    used INTEGER NOT NULL,
    PRIMARY KEY (session, kind, name)
) WITHOUT ROWID;
CREATE TABLE weights (                         -- this and `bills` are worked out from the calls and turns
    seq INTEGER PRIMARY KEY,
    carried INTEGER,
    cost REAL,
    token_cost REAL,
    repeat TEXT NOT NULL,
    reachable INTEGER NOT NULL,
    shrunk_usd REAL
);
CREATE TABLE bills (                           -- described in bills.py. Dollars are NULL for a model without a price.
    session TEXT NOT NULL, agent TEXT NOT NULL, project TEXT NOT NULL, model TEXT NOT NULL, time REAL NOT NULL,
    requests INTEGER NOT NULL, input INTEGER NOT NULL, cache_read INTEGER NOT NULL, output INTEGER NOT NULL,
    cost REAL, start REAL, prompts REAL, replies REAL, tool_inputs REAL, tool_results REAL, summaries REAL,
    subagents REAL, expired_cache REAL, unexplained REAL,
    by_compacting REAL, by_compacting_before_breaks REAL, by_longer_cache REAL,
    start_token_cost REAL                      -- of one more token in the fixed start
);
CREATE INDEX bills_by_session ON bills (session);
CREATE TABLE weighed_with (method TEXT NOT NULL);
CREATE TABLE unweighed (session TEXT PRIMARY KEY, changes INTEGER NOT NULL) WITHOUT ROWID;
CREATE TRIGGER call_added AFTER INSERT ON calls BEGIN {note}; END;
CREATE TRIGGER call_changed AFTER UPDATE OF session, subagent, tokens_shown, tokens_shrunk ON calls
    BEGIN {note}; END;
CREATE TRIGGER turn_added AFTER INSERT ON turns BEGIN {note}; END;
CREATE TRIGGER turn_changed AFTER UPDATE ON turns BEGIN {note}; END;
CREATE TRIGGER compaction_added AFTER INSERT ON compactions BEGIN {note}; END
""".format(note="INSERT INTO unweighed VALUES (new.session, 1) ON CONFLICT DO UPDATE SET changes = changes + 1")

_FORGOTTEN = """
CREATE TABLE forgotten (                       -- what no import may bring back, and the times at which it happened
    checksum TEXT NOT NULL,
    since REAL NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (checksum, since)
) WITHOUT ROWID
"""
