"""The reasons for which a line is shown or omitted, strongest first."""

from enum import IntEnum, auto


class Reason(IntEnum):
    # Evidence, which may take the whole budget.
    STATUS = auto()
    CAUSE = auto()
    HEADING = auto()
    DETAIL = auto()
    ODD = auto()
    KEPT = auto()
    SAME_CAUSE = auto()
    ENDING = auto()
    SAME_CAUSE_DETAIL = auto()
    # Lines that may matter.
    CONTEXT = auto()
    TROUBLE = auto()
    WARNING = auto()
    UNEXPLAINED = auto()
    # Lines that are probably noise, and are shown while the view is small.
    FAR_DETAIL = auto()
    OTHER_WARNING = auto()
    OTHER_ERROR = auto()
    LAST_RESORT = auto()
    EXAMPLE = auto()
    SIMILAR = auto()
    # Lines that are only counted, unless more than the usual budget was asked for.
    COUNTED = auto()
    LIBRARY = auto()
    OTHER_STEP = auto()
    # Noise.
    REPEAT = auto()
    ROUTINE = auto()
    RULE = auto()
    BLANK = auto()


# `line` is the number of the line that the reason refers to.
PHRASES = {
    Reason.STATUS: "the final status or counts",
    Reason.CAUSE: "says what or where, for the error at line {line}",
    Reason.HEADING: "says what line {line} is about",
    Reason.DETAIL: "in the block of line {line}",
    Reason.ODD: "the odd one out: {odd} is unusual among lines like it",
    Reason.KEPT: "a rule keeps it",
    Reason.SAME_CAUSE: "another failure like line {line}",
    Reason.ENDING: "among the last lines",
    Reason.SAME_CAUSE_DETAIL: "in the block of line {line}",
    Reason.CONTEXT: "next to the error at line {line}",
    Reason.TROUBLE: "has a word that often means trouble",
    Reason.WARNING: "part of the warning at line {line}",
    Reason.UNEXPLAINED: "nothing shows it to be noise",
    Reason.FAR_DETAIL: "in the block of line {line}, far from its message",
    Reason.OTHER_WARNING: "part of the warning at line {line}, one of many",
    Reason.OTHER_ERROR: "part of the error at line {line}, outside the step that failed",
    Reason.SIMILAR: "starts like many other lines",
    Reason.LAST_RESORT: "among the last lines of a failure in which no error is recognised",
    Reason.EXAMPLE: "an example: 1 of {alike} like it",
    Reason.COUNTED: "counted with line {line}, which has the same cause",
    Reason.LIBRARY: "a library's frame",
    Reason.OTHER_STEP: "outside the step that failed",
    Reason.REPEAT: "repeats line {line}",
    Reason.ROUTINE: "routine: 1 of {alike} like it",
    Reason.RULE: "a rule names it as noise",
    Reason.BLANK: "blank",
}
