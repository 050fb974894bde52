"""A LangChain middleware that prunes each tool's result as it arrives, and shrinks old ones before each request.

agent = create_agent(model, tools=[*tools, show], middleware=[Termprune(thread_id, "gpt-5.5")])
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse, ToolCallRequest
from langchain_core.messages import ToolMessage
from langchain_core.tools import tool

import termprune


@tool("termprune_show")
def show(id: str, first: int, last: int) -> str:
    """Fetch omitted lines by the id in a footer."""
    try:
        return termprune.show(id, first, last).text
    except termprune.TermpruneError as error:
        return str(error)


class Termprune(AgentMiddleware):
    def __init__(self, session: str, model: str = "") -> None:
        self.session, self.model = session, model

    def wrap_model_call(self, request: ModelRequest, handler: Callable[[ModelRequest], ModelResponse]) -> ModelResponse:
        return handler(self._shrunk(request))

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Any]) -> Any:
        return self._pruned(request, handler(request))

    async def awrap_model_call(
        self, request: ModelRequest, handler: Callable[[ModelRequest], Awaitable[ModelResponse]]
    ) -> ModelResponse:
        return await handler(await asyncio.to_thread(self._shrunk, request))

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[Any]]
    ) -> Any:
        return await asyncio.to_thread(self._pruned, request, await handler(request))

    def _shrunk(self, request: ModelRequest) -> ModelRequest:
        """Only the request changes. The agent's state keeps every result whole."""
        messages = termprune.prune_history(request.messages, session=self.session, model=self.model)
        return request.override(messages=messages)

    def _pruned(self, request: ToolCallRequest, message: Any) -> Any:
        if not (isinstance(message, ToolMessage) and isinstance(message.content, str)):
            return message
        call = request.tool_call
        result = termprune.prune(message.content, tool=call["name"], arguments=call["args"], session=self.session)
        return message.model_copy(update={"content": result.text})
