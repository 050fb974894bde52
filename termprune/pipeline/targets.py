"""Names what a tool other than the terminal worked on, the same way for hooks and imports."""

from collections.abc import Mapping

MAX_LENGTH = 300
_FILES = ("file_path", "filePath", "absolute_path", "notebook_path")
_SUBJECTS = ("pattern", "query", "url", "path", "dir_path", "skill", "description", "subject")
_PATCH_HEADS = ("*** Update File: ", "*** Add File: ", "*** Delete File: ")


def target_of(arguments: Mapping[str, object]) -> str:
    """The file, pattern, address or topic in a tool's arguments; never the text that it writes."""
    for key in _FILES + _SUBJECTS:
        if isinstance(value := arguments.get(key), str) and value:
            return value[:MAX_LENGTH]
    for value in arguments.values():
        if isinstance(value, str) and value.startswith("*** Begin Patch"):
            files = [line.partition(": ")[2] for line in value.splitlines() if line.startswith(_PATCH_HEADS)]
            return " ".join(files)[:MAX_LENGTH]
    return ""
