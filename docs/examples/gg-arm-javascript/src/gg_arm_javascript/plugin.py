"""Describes the arm. Its hooks call the files beside this one."""

from gg_arm_javascript.naming import NAMING
from gg_core.arm import ArmInfo, package_hooks

PROMPT = """\
A program is one JavaScript ES module, and top-level `await` works. Begin with \
`import * as gg from "gg";`. Calls to gg are synchronous, take their optional arguments in one \
trailing object, and throw `gg.ApiError` when they fail. There is no `require` or npm package."""

INFO = ArmInfo("javascript", "JavaScript", (".js", ".mjs"), NAMING, PROMPT, api_version=1)

globals().update(package_hooks(__name__, INFO))
