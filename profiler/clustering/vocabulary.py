"""What the words of English logs say about whether a position in a line is a variable."""

from functools import lru_cache


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Never part of a slot: lines that differ in one of these are of different types.
OUTCOMES = _words("""
    pass passed passing fail failed failing fails failure failures ok success successful successfully succeeded
    unsuccessful error errors err warn warning warnings fatal critical panic skip skipped xfail xpass aborted denied
    refused rejected crashed killed not cannot ✓ ✔ √ ✗ ✘ ✕ × ✖ ❌ ✅ ⚠
""")

# Chosen by the code rather than read from data, so several of them at one position are several messages.
STATES = _words("""
    start stop begin end open close up down on off in out to from for by with at of is are was has no new old
    read write send sent receive get put set add remove delete create update insert drop load save lock unlock
    acquire release enable disable connect disconnect enter exit leave join done complete ready busy idle active
    inactive online offline available unavailable valid invalid found lost hit miss high low normal min max
    input output before after first last request response client server local remote commit rollback login logout
    shutdown startup restart reset resume suspend sleep wake retry timeout
    memory disk cpu heap swap network size length count limit version address port type mode
""")

# The next word is likely a name.
NAMING = _words("""
    user username account group role host hostname node server service unit table database db schema index column
    collection keyspace queue topic channel bucket volume device interface package module plugin crate class
    container pod namespace job task worker thread process app application tenant project branch file directory
    named name key tag region zone pool shard
""")
PREPOSITIONS = _words("for from to by on in as of at into via with")
# The next word is a verb: these and `to`, or a negation.
ATTEMPTS = _words("failed unable trying attempting going about ready need needs waiting refusing")
NEGATIONS = _words("not cannot t")  # the last is the end of can't

LITERALS = _words("true false null none nil True False None NULL TRUE FALSE")
DATE_WORDS = _words("""
    Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec Mon Tue Wed Thu Fri Sat Sun AM PM
    UTC GMT CET CEST EST EDT CST CDT MST MDT PST PDT BST IST JST
""")
UNITS = _words("""
    B kB KB MB GB TB KiB MiB GiB TiB byte bytes ns us µs ms s sec secs second seconds min mins minute minutes
    hour hours millisecond milliseconds kB/s KB/s MB/s GB/s KiB/s MiB/s B/s it/s
""")


def is_outcome(word: str) -> bool:
    return word.lower() in OUTCOMES or word.endswith(("Error", "Exception"))


@lru_cache(maxsize=1 << 16)
def could_be_name(word: str) -> bool:
    """Says no to what reads as the message's own wording: a verb, a state or a constant in capitals."""
    plain = word.isalpha() and word[1:].islower()
    verb = plain and len(word) > 5 and word.endswith(("ed", "ing"))
    return not (verb or word.rpartition(".")[2].isupper() or word.lower() in STATES or is_outcome(word))
