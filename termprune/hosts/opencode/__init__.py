"""OpenCode, through the plugin that `init` writes. A sub-agent has a session of its own."""

import time

from termprune.hosts.common import approved_recap, chosen_folder, note_compaction, note_context, pruned, pruned_tool
from termprune.hosts.payload import Payload, number, part, prose, text
from termprune.log.calls import Call
from termprune.pipeline.ageing import shrink_history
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
    if isinstance(messages := payload.get("messages"), list):
        note_context(call, [text(message, "tool_call_id") for message in messages])  # some may be undone or cleared
        return {"texts": _short_forms(messages, call._replace(time=time.time()), text(request, "model"))}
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


def _short_forms(messages: list[Payload], call: Call, model: str) -> dict[str, object]:
    """Returns the new text of each old result by its part's id. The messages are in OpenAI's chat format."""
    pairs = zip(messages, shrink_history(messages, call, model), strict=True)
    return {text(old, "part"): new["content"] for old, new in pairs if new != old}
