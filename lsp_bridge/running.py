"""What an editor needs to know while it runs a command for an agent."""

from typing import Any

from lsp_bridge.base import Bridge
from lsp_bridge.params import Params
from termprune.pipeline.quiet import quieten_live
from termprune.runner.prompts import waiting_prompt


def register(server: Bridge) -> None:
    server.on("termprune/quieten", quietened)
    server.on("termprune/prompt", prompt)


def quietened(server: Bridge, given: Any) -> dict[str, str | None]:
    params = Params(given)
    project = server.project(params.text("cwd"))
    command, remark = quieten_live(params.required("command", str), project, params.text("session"))
    return {"command": command, "remark": remark and remark.removeprefix("[").removesuffix("]")}


def prompt(server: Bridge, given: Any) -> dict[str, str | None]:
    return {"prompt": waiting_prompt(Params(given).required("tail", str))}
