"""A small LSP client that talks to the real `termprune bridge` process over stdio."""

import json
import queue
import subprocess
import sys
import threading
from pathlib import Path

TIMEOUT = 120


class LspError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


class Client:
    """Use it in a `with` block. `options` are the initialization options; `command` starts another installation."""

    def __init__(self, root=None, options=None, command=(sys.executable, "-m", "termprune"), capabilities=None):
        self.process = subprocess.Popen([*command, "bridge"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=root)
        self.notifications = []
        self._incoming = queue.Queue()
        self._last_id = 0
        threading.Thread(target=self._read, daemon=True).start()
        root_uri = Path(root).as_uri() if root else None
        params = {"processId": None, "rootUri": root_uri, "capabilities": capabilities or {}}
        params["initializationOptions"] = options
        self.capabilities = self.request("initialize", params)["capabilities"]
        self.notify("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        with self.process:
            if self.process.poll() is None:
                self.request("shutdown")
                self.notify("exit")

    def request(self, method, params=None):
        """The result, or raises LspError."""
        self._last_id += 1
        self.notify(method, params, id=self._last_id)
        while (message := self._next()).get("id") != self._last_id:
            self.notifications.append(message)
        if "error" in message:
            raise LspError(message["error"])
        return message["result"]

    def notify(self, method, params=None, **more):
        message = {"jsonrpc": "2.0", "method": method, **more} | ({} if params is None else {"params": params})
        self.send(json.dumps(message).encode())

    def send(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def notification(self, method):
        """Waits for the next notification of this kind, and returns its parameters."""
        while not (found := [message for message in self.notifications if message["method"] == method]):
            self.notifications.append(self._next())
        self.notifications.remove(found[0])
        return found[0]["params"]

    def prune(self, command, output, exit_code, **more):
        return self.request("termprune/prune", {"command": command, "output": output, "exitCode": exit_code, **more})

    def show(self, call_id, first=None, last=None, **more):
        return self.request("termprune/show", {"id": call_id, "from": first, "to": last, **more})

    def ask(self, feature, uri, line=None, character=0):
        """A `textDocument/` request."""
        position = {} if line is None else {"position": {"line": line, "character": character}}
        return self.request(f"textDocument/{feature}", {"textDocument": {"uri": uri}, **position})

    def _next(self):
        message = self._incoming.get(timeout=TIMEOUT)
        assert message is not None, "the server has gone"
        return message

    def _read(self):
        length = 0
        for header in self.process.stdout:
            if header.startswith(b"Content-Length:"):
                length = int(header.split(b":")[1])
            elif header == b"\r\n":
                self._incoming.put(json.loads(self.process.stdout.read(length)))
        self._incoming.put(None)
