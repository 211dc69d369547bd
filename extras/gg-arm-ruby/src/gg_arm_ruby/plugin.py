"""Describes the arm. Its hooks call the files beside this one."""

from gg_arm_ruby.naming import NAMING
from gg_core.arm import ArmInfo, package_hooks

PROMPT = """\
A program is a Ruby 4.0 script. It starts with `require "gg"`, and each gg module is a module of \
`GG`, as in `GG::Files.read_file("a.txt", limit: 20)`. Optional arguments are keywords, results \
are `Data` objects, and a failed call raises `GG::ApiError`. A code module is loaded with \
`require "lib/NAME"`.

The default gems are there, such as json, yaml, erb, date, digest and zlib, but no other gem, not \
even csv or bigdecimal. There are no threads, processes or sockets, and no time zones but UTC and \
fixed offsets. `File` and `Dir` can read the workspace, and write only in /tmp."""

INFO = ArmInfo("ruby", "Ruby", (".rb",), NAMING, PROMPT, api_version=1)

globals().update(package_hooks(__name__, INFO))
