"""Describes the arm. Its hooks call the files beside this one."""

from gg_arm_go.naming import NAMING
from gg_core import arm

PROMPT = """\
Write one Go 1.26 file, in `package main`. Each gg module is a package: after `import "gg/files"`, \
call `files.ReadFile("a.txt", files.ReadFileOptions{Limit: new(20)})`, where the options may be \
left out. Every call returns an error last, and one that you ignore is lost: after `import "gg"`, \
wrap a call in `gg.Must`, or in `gg.Check` if it has no result, to panic on failure. Only the \
standard library is there, without processes or the network. `os` can read the workspace."""

INFO = arm.ArmInfo("go", "Go", (".go",), NAMING, PROMPT, api_version=1)

globals().update(arm.package_hooks(__name__, INFO))
