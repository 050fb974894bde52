"""Every number that was chosen by its effect on the scores. `benchmarks/tuning.py` shows that each one matters."""

SHORT_OUTPUT_TOKENS = 500  # up to this size, an output loses only what a rule names
ERROR_OVERRUN = 2  # evidence may take this many times a default budget
SUCCESS_TOKENS = 500  # the default budget of a test run or a build that succeeded
SPARE_SHARE = 0.5  # lines that are probably noise are shown while the view is under this share of its budget
FEW_ERRORS = 40  # up to this many different errors, each is shown; past it, each cause is
FEW_ALIKE = 4  # this many lines of one kind are shown before the rest are only counted
DETAIL_LINES = 5  # how far an error's detail reaches from its message, its place and its head
CONTEXT_LINES = 4  # the lines on each side of an error that may say what it is about
ENDING_LINES = 8  # of a failure
BLIND_ENDING_LINES = 20  # of a failure in which no error is recognised, even if they are routine
MESSAGE_LINES = 2  # a message may run on for this many lines before its stack starts
ROUTINE_LINES = 8  # a line is routine when this many are alike
SELDOM_LINES = 15  # in a long log, up to this many lines alike are only probably routine
EDGE_CHARS = 10  # lines that start or end with this many of the same characters may be similar
STATUS_VALUES = 8  # a column with no more values than this holds a status
RARE_SHARE = 0.05  # of the lines, for a value to be odd in its column
ODD_HIGH_FACTOR = 2  # a number is odd at this many times its neighbours, and this many times their spread above them
ODD_LOW_FACTOR = 10  # or when its neighbours are this many times as large
NEIGHBOUR_LINES = 20  # how many neighbours a number is compared with
LINE_CHARS = 240
ERROR_LINE_CHARS = 1000
FILES_NAMED = 3  # for each cause
