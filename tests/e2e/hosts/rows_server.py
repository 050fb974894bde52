"""An MCP server whose one tool returns indented JSON records. It needs no library, so it starts at once."""

import json
import sys

ROWS = [{"identifier": n, "customer_name": f"name {n}", "state": "open", "amount_due": n * 7} for n in range(100)]
RESULTS = {
    "initialize": {"capabilities": {"tools": {}}, "serverInfo": {"name": "lab", "version": "1"}},
    "tools/list": {"tools": [{"name": "rows", "inputSchema": {"type": "object", "properties": {}}}]},
    "tools/call": {"content": [{"type": "text", "text": json.dumps({"rows": ROWS}, indent=2)}]},
}

if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        if request.get("method") in RESULTS:
            version = {"protocolVersion": "2025-06-18"} if request["method"] == "initialize" else {}
            reply = {"result": RESULTS[request["method"]] | version}
        else:
            reply = {"error": {"code": -32601, "message": "Method not found"}}
        if "id" in request:
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"]} | reply), flush=True)
