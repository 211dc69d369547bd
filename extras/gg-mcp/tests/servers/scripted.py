"""A server that speaks raw JSON-RPC, so that it can misbehave. Its argument is a JSON file.

The file has `tools`, and may have `results` by tool name, `pageSize`, `circle`, `instructions`,
`greeting` and `log`. A tool with no result gives back the request that it received.
"""

import json
import os
import sys
from pathlib import Path

script = json.loads(Path(sys.argv[1]).read_text())


def text(value):
    return {"content": [{"type": "text", "text": json.dumps(value, sort_keys=True)}]}


def call(name, arguments):
    if name == "die":
        sys.exit(f"fatal: cannot go on with {os.environ.get('API_TOKEN')}")
    if name == "hang":
        return None
    if name == "whoami":
        return text(
            {"pid": os.getpid(), "cwd": os.getcwd(), "env": {**os.environ}, "argv": sys.argv}
        )
    if name == "reflect":
        return arguments["result"]
    return script.get("results", {}).get(name) or text({"name": name, "arguments": arguments})


def answer(method, params):
    if method == "initialize":
        return {
            "protocolVersion": "2025-06-18",
            "capabilities": {"tools": {}} if "tools" in script else {},
            "serverInfo": {"name": "scripted", "version": "1"},
            "instructions": script.get("instructions", ""),
            **script.get("greeting", {}),
        }
    if method == "tools/list":
        start = int(params.get("cursor", 0))
        end = start + script.get("pageSize", 100)
        more = {"nextCursor": str(end)} if end < len(script["tools"]) else {}
        more = {"nextCursor": "0"} if script.get("circle") else more
        return {"tools": script["tools"][start:end], **more}
    if method == "tools/call":
        return call(params["name"], params.get("arguments"))
    # As some SDKs do on a first request that is not the handshake.
    sys.exit(f"unexpected request {method}")


print(f"A banner where only the protocol belongs: {os.environ.get('API_TOKEN')}", flush=True)
for line in sys.stdin:
    request = json.loads(line)
    if "log" in script:
        with open(script["log"], "a") as log:
            log.write(line)
    if "id" in request and (result := answer(request["method"], request.get("params") or {})):
        reply = result if "error" in result else {"result": result}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
