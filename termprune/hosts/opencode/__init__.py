"""OpenCode, through the plugin that `init` writes. A sub-agent has a session of its own."""

from termprune.hosts.common import approved_recap, chosen_folder, note_compaction, pruned, pruned_tool
from termprune.hosts.payload import Payload, number, part, prose, text
from termprune.log.calls import Call
from termprune.pipeline.options import Options

TERMINALS = ("bash",)
RESULT_CHARS = 50_000


def folder() -> str:
    """OpenCode follows the XDG layout on macOS and Windows too."""
    return chosen_folder("XDG_CONFIG_HOME", "~/.config", "opencode")


def data_folder() -> str:
    return chosen_folder("XDG_DATA_HOME", "~/.local/share", "opencode")


def respond(payload: Payload) -> Payload | None:
    request, response = part(payload, "input"), part(payload, "output")
    metadata, shown = part(response, "metadata"), text(response, "output")
    call = Call(
        "hook",
        agent="opencode",
        session=text(request, "sessionID"),
        project=text(payload, "cwd"),
        command=text(part(request, "args"), "command"),
        exit_code=number(metadata, "exit"),
        host_id=text(request, "callID"),
    )
    if text(payload, "event") == "compacting":
        note_compaction(call)
        return {"context": approved_recap(call)}
    options = Options(limit=RESULT_CHARS)
    if (tool := text(request, "tool")) in TERMINALS:
        view = pruned(call, shown, options, text(metadata, "outputPath"))
    elif "content" in response:  # an MCP result, which OpenCode cuts after us
        shown = prose(response["content"])
        options = options._replace(host_text=shown[:RESULT_CHARS] if len(shown) > RESULT_CHARS else None)
        view = pruned_tool(call, tool, part(request, "args"), shown, options)
    else:
        view = pruned_tool(call, tool, part(request, "args"), shown, Options())
    return {"output": view} if view else None
