"""A scripted model that speaks four providers' protocols, and the program that runs an agent beside it.

Run as a script inside a fresh network namespace: reads a job as JSON on standard input, and prints what the
model received. A step is a shell line, {"tool": NAME, "input": {...}}, {"code": JAVASCRIPT} or {"say": TEXT}.
In a step, <ID> stands for the last call id that the model was told it can fetch, and "<SESSION>" for the
number of the command that Codex last said is still running.
The step {"kill": ARGUMENT} ends the termprune process of this namespace that has that argument.
A tool step's "beside" holds the steps of a sub-agent that works while its parent goes on.
"""

import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
import uuid
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PORT = 8399


def text_of(content):
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


class Anthropic:
    @staticmethod
    def shell(line):
        return {"tool": "Bash", "input": {"command": line}}

    @staticmethod
    def results(request):
        for message in request["messages"]:
            for block in message["content"]:
                if isinstance(block, dict) and block["type"] == "tool_result":
                    yield block["tool_use_id"], text_of(block["content"])

    @staticmethod
    def events(step, call_id):
        if "say" in step:
            block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": step["say"]}
        else:
            block = {"type": "tool_use", "id": call_id, "name": step["tool"], "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(step["input"])}
        usage = {"input_tokens": 1000, "output_tokens": 20}
        message = {"id": f"msg_{call_id}", "type": "message", "role": "assistant", "model": "m", "content": []}
        stop = "end_turn" if "say" in step else "tool_use"
        return [
            {"type": "message_start", "message": {**message, "usage": usage}},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage},
            {"type": "message_stop"},
        ]


class Responses:
    @staticmethod
    def shell(line):
        return {"tool": "exec_command", "input": {"cmd": line, "login": False, "yield_time_ms": 30000}}

    @staticmethod
    def results(request):
        for item in request["input"]:
            if item.get("type", "").endswith("call_output"):
                yield item["call_id"], text_of(item["output"])

    @staticmethod
    def events(step, call_id):
        if "say" in step:
            item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": step["say"]}]}
        elif "code" in step:
            item = {"type": "custom_tool_call", "call_id": call_id, "name": "exec", "input": step["code"]}
        else:
            arguments = json.dumps(step["input"])
            item = {"type": "function_call", "call_id": call_id, "name": step["tool"], "arguments": arguments}
            item |= {"namespace": step["namespace"]} if "namespace" in step else {}
        tokens = step.get("input_tokens", 1000)
        usage = {"input_tokens": tokens, "output_tokens": 20, "total_tokens": tokens + 20}
        return [
            {"type": "response.created", "response": {"id": call_id}},
            {"type": "response.output_item.done", "item": {**item, "id": f"item_{call_id}"}},
            {"type": "response.completed", "response": {"id": call_id, "usage": usage}},
        ]


class Gemini:
    @staticmethod
    def shell(line):
        return {"tool": "run_shell_command", "input": {"command": line}}

    @staticmethod
    def results(request):
        for content in request["contents"]:
            for part in content["parts"]:
                if answer := part.get("functionResponse"):
                    yield answer["id"], "".join(map(str, answer["response"].values()))

    @staticmethod
    def events(step, call_id):
        call = {"functionCall": {"name": step.get("tool"), "args": step.get("input")}}
        content = {"role": "model", "parts": [{"text": step["say"]} if "say" in step else call]}
        usage = {"promptTokenCount": 1000, "candidatesTokenCount": 20, "totalTokenCount": 1020}
        return [{"candidates": [{"content": content, "finishReason": "STOP"}], "usageMetadata": usage}]


class ChatCompletions:
    @staticmethod
    def shell(line):
        return {"tool": "bash", "input": {"command": line, "description": "Run a step"}}

    @staticmethod
    def results(request):
        for message in request["messages"]:
            if message["role"] == "tool":
                yield message["tool_call_id"], text_of(message["content"])

    @staticmethod
    def events(step, call_id):
        if "say" in step:
            delta, reason = {"content": step["say"]}, "stop"
        else:
            function = {"name": step["tool"], "arguments": json.dumps(step["input"])}
            delta = {"tool_calls": [{"index": 0, "id": call_id, "type": "function", "function": function}]}
            reason = "tool_calls"
        chunk = {"id": call_id, "object": "chat.completion.chunk", "created": 0, "model": "m"}
        tokens = step.get("input_tokens", 1000)
        usage = {"prompt_tokens": tokens, "completion_tokens": 20, "total_tokens": tokens + 20}
        return [
            {**chunk, "choices": [{"index": 0, "delta": {"role": "assistant", **delta}}]},
            {**chunk, "choices": [{"index": 0, "delta": {}, "finish_reason": reason}], "usage": usage},
            "[DONE]",
        ]


PROTOCOLS = {
    "/messages": Anthropic,
    "/responses": Responses,
    ":streamGenerateContent": Gemini,
    "/chat/completions": ChatCompletions,
}


class Model(ThreadingHTTPServer):
    def __init__(self, steps, prompt):
        super().__init__(("127.0.0.1", PORT), Handler)
        self.prompt, self.has_delegated = prompt, False
        self.steps = iter(steps)
        self.beside = iter(())
        self.results = {}
        self.requests = []
        self.times = []
        self.killed = 0

    def next_step(self, protocol, request):
        self.times.append(time.monotonic())
        self.requests.append(request)
        for call_id, text in protocol.results(request):
            self.results.setdefault(call_id, text)
        # Titles and summaries are asked for without tools, and must not use up the script.
        has_tools = request.get("tools") or '"additional_tools"' in json.dumps(request)
        if not has_tools or request.get("tool_choice") == "none":
            return {"say": "Ran the tests."}
        is_beside = self.has_delegated and self.prompt not in json.dumps(request)
        step = next(self.beside if is_beside else self.steps, {"say": "Done."})
        if isinstance(step, str):
            step = protocol.shell(step)
        if "kill" in step:
            self.kill(step["kill"])
            step = protocol.shell(next(self.steps))
        if "beside" in step:
            self.beside, self.has_delegated = iter(step["beside"]), True
        latest = "".join([*self.results.values(), *(text for _, text in protocol.results(request))])
        ids = re.findall(r"termprune show (\w+) FROM-TO", latest)
        sessions = re.findall(r"running with session ID (\d+)", latest)
        text = json.dumps(step).replace("<ID>", ids[-1] if ids else "<ID>")
        return json.loads(text.replace('"<SESSION>"', sessions[-1]) if sessions else text)

    def kill(self, argument):
        assert os.getpid() == 1, "only in a process namespace of our own"
        for path in list(Path("/proc").glob("[0-9]*/cmdline")):
            with suppress(OSError):
                words = path.read_text().split("\0")
                if argument in words and any(word.endswith("/termprune") for word in words):
                    os.kill(int(path.parent.name), signal.SIGKILL)
                    self.killed += 1


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path = self.path.partition("?")[0]
        protocol = next((protocol for ending, protocol in PROTOCOLS.items() if path.endswith(ending)), None)
        if protocol is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in protocol.events(self.server.next_step(protocol, request), f"call_{uuid.uuid4().hex[:12]}"):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass


def main():
    job = json.load(sys.stdin)
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    model = Model(job["steps"], job["command"][-1])
    threading.Thread(target=model.serve_forever, daemon=True).start()
    try:
        agent = subprocess.run(job["command"], env=job["env"], stdin=subprocess.DEVNULL, stdout=sys.stderr, timeout=240)
    finally:
        seen = {"requests": model.requests, "times": model.times, "killed": model.killed}
        json.dump(seen | {"results": list(model.results.values())}, sys.stdout)
    return agent.returncode


if __name__ == "__main__":
    sys.exit(main())
