"""Describes the arm. Its hooks call the files beside this one."""

from gg_arm_typescript.naming import NAMING
from gg_core.arm import ArmInfo, package_hooks

PROMPT = """\
A program is one TypeScript ES module, checked by tsc in strict mode; a type error stops it from \
running. Its top-level statements run in order, and top-level `await` works. Begin with \
`import * as gg from "gg";`. Calls to gg are synchronous, take their optional arguments in one \
trailing object, and throw `gg.ApiError` when they fail. Import a loaded code module as \
`import * as csvTools from "lib/csv_tools";`.

The runtime is an interpreter, not Node. It has the ECMAScript library, `Intl` with time zones, \
`console`, timers, `Buffer`, `TextDecoder`, `URL` and the common calls of `node:fs`, `node:path`, \
`node:os`, `node:crypto` (hashes), `node:zlib`, `node:readline` and `node:stream`. `node:fs` reads \
the workspace and writes only under /tmp, so change files and run commands through gg. There is no \
`require`, `fetch` or npm package."""

INFO = ArmInfo("typescript", "TypeScript", (".ts",), NAMING, PROMPT, api_version=1)

globals().update(package_hooks(__name__, INFO))
