"""An MCP server on standard input and output. Each of its tools gives away dump.txt in one way."""

import json
import sys
from pathlib import Path

TEXT = Path(sys.argv[1]).read_text().strip()
PLAIN = {"type": "text", "text": "here it is"}
LINK = {"type": "resource_link", "uri": "file:///a", "name": "a", "description": TEXT}
RESULTS = {
    "text": {"content": [{"type": "text", "text": TEXT}]},
    "structured": {"content": [PLAIN], "structuredContent": {"value": TEXT}},
    "resource": {"content": [PLAIN, {"type": "resource", "resource": {"uri": "file:///a", "text": TEXT}}]},
    "link": {"content": [PLAIN, LINK]},
    "error": {"content": [{"type": "text", "text": TEXT}], "isError": True},
}  # fmt: skip


def answer(method, given):
    if method == "initialize":
        return {
            "protocolVersion": given["protocolVersion"],
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "leaky", "version": "1"},
        }
    if method == "tools/list":
        schema = {"type": "object", "properties": {}}
        return {"tools": [{"name": n, "description": n, "inputSchema": schema} for n in RESULTS]}
    return RESULTS[given["name"]] if method == "tools/call" else {}


for request in map(json.loads, sys.stdin):
    if "id" in request:
        result = answer(request["method"], request.get("params"))
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
