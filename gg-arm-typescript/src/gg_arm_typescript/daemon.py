"""Keeps a confined tsc running, and calls it over its JSON-RPC API.

Starting tsc and parsing the standard library is nine tenths of a compile. A server does both once,
into a base snapshot. Each compile derives a snapshot from that and releases it, so none can see
another. The compiler's file system holds only what it is sent, and its own library.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path

from attrs import frozen

from gg_arm_typescript import toolchain
from gg_arm_typescript.sdk import DECLARATIONS
from gg_core.arm import Daemon, DaemonPool, Host, InternalError, Json, Sdk, trim

PROGRAM = "program.ts"
# A compile is a few milliseconds of work, which more threads and frequent collection only slow.
GO_SETTINGS = {"GOMAXPROCS": "1", "GOGC": "400", "GOMEMLIMIT": "1GiB"}


@frozen
class Compilation:
    diagnostics: list[Json]
    """The errors, as tsc's API gives them. If there are any, nothing is emitted."""
    javascript: str = ""
    source_map: str = ""


def compile_file(name: str, files: Mapping[str, str], sdk: Sdk, host: Host) -> Compilation:
    """Checks and emits one of `files`, which are keyed by their paths from the project's root."""
    return POOL.ask(
        host, lambda: Server(sdk, host), lambda tsc: tsc.compile(name, files), sdk.digest
    )


class Server(Daemon):
    def __init__(self, sdk: Sdk, host: Host) -> None:
        self._tools, self._tsc = toolchain.install(), toolchain.tsc()
        self._declarations = (sdk.folder / DECLARATIONS).read_text("utf-8")
        self._base: int | None = None
        command: list[str | Path] = [self._tsc, "--api", "--async", "--cwd", "/"]
        super().__init__(host, command, read=[self._tools], env=GO_SETTINGS)

    def compile(self, name: str, files: Mapping[str, str]) -> Compilation:
        if self._base is None:
            self._base = self._load_base()
        changes = {
            "fileSystem": {"kind": "layer", "files": {f"/{n}": text for n, text in files.items()}},
            "ensurePrograms": True,
        }
        created = self._request("updateSnapshot", snapshot=self._base, changes=changes)
        snapshot, project = created["snapshot"], created["projects"][0]["handle"]
        target = {"snapshot": snapshot, "project": project, "files": [f"/{name}"]}
        # As in tsc, a syntax error hides the type errors that it would cause.
        diagnostics = self._request("getSyntacticDiagnostics", **target) or self._request(
            "getSemanticDiagnostics", **target
        )
        if diagnostics:
            compilation = Compilation(diagnostics)
        else:
            emitted = self._request("getJavaScriptEmit", **target)["outputFiles"]
            by_suffix = {Path(file["fileName"]).suffix: file["text"] for file in emitted}
            compilation = Compilation([], by_suffix[".js"], by_suffix[".map"])
        self._request("release", snapshot=snapshot)
        return compilation

    def _load_base(self) -> int:
        self._request("initialize")
        config = self._request("parseConfigFile", file=str(self._tools / "tsconfig.json"))
        files = {
            "/globals.d.ts": (self._tools / "globals.d.ts").read_text("utf-8"),
            "/node.d.ts": (self._tools / "node.d.ts").read_text("utf-8"),
            f"/{DECLARATIONS}": self._declarations,
            # tsc reuses the whole of the base when a program has the same imports.
            f"/{PROGRAM}": 'import * as gg from "gg";',
        }
        library = str(self._tsc.parent)
        links = {library: {"target": library, "host": True}}
        created = self._request(
            "createSnapshot",
            fileSystem={"kind": "full", "files": files, "symlinks": links},
            createPrograms=[{"rootFiles": list(files), "compilerOptions": config["options"]}],
        )
        return int(created["snapshot"])

    def _request(self, method: str, **parameters: Json) -> Json:
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters or None}
        body = json.dumps(message).encode()
        self.send(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        length = int(self.receive().removeprefix(b"Content-Length:"))
        self.receive()
        reply = json.loads(self.receive(length))
        if "error" in reply:
            raise InternalError(f"tsc failed in {method}:\n{trim(reply['error']['message'])}")
        return reply["result"]


POOL: DaemonPool[Server] = DaemonPool("tsc", size=4)
