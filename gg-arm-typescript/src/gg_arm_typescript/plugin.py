"""Describes the arm. Its hooks call the files beside this one."""

from gg_arm_typescript.naming import NAMING
from gg_core.arm import ArmInfo, package_hooks

PROMPT = """\
A program is one TypeScript ES module, checked by tsc in strict mode; a type error stops it from \
running. Its top-level statements run in order, and top-level `await` works. Begin with \
`import * as gg from "gg";`. Calls to gg are synchronous, take their optional arguments in one \
trailing object, and throw `gg.ApiError` when they fail. Import a loaded code module as \
`import * as csvTools from "lib/csv_tools";`.

The runtime is not Node or a browser. It has the ECMAScript library, `console`, timers, \
`TextEncoder`, `TextDecoder`, `URL` and `structuredClone`. It has no `require`, `fetch`, `Buffer`, \
`node:` modules or npm packages: reach files and commands through gg."""

INFO = ArmInfo("typescript", "TypeScript", (".ts",), NAMING, PROMPT, api_version=1)

globals().update(package_hooks(__name__, INFO))
