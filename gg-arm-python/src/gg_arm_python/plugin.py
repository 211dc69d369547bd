"""Describes the arm. Its hooks call the files beside this one."""

from gg_arm_python.naming import NAMING
from gg_core.arm import ArmInfo, package_hooks

PROMPT = """\
A program is a Python 3.14 script: top-level statements, with no entry point. It starts with \
`import gg`, and imports whatever else it uses. A failed gg call raises `gg.ApiError`. Results are \
dataclasses. A loaded code module is reached with `from lib import NAME`.

The standard library is there, without threads, processes or sockets, and no other package is. \
`open` and `pathlib` can read the workspace but cannot write to it.
"""

INFO = ArmInfo("python", "Python", (".py",), NAMING, PROMPT, api_version=1, preferred=True)

globals().update(package_hooks(__name__, INFO))
