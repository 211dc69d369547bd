"""Describes the arm. Its hooks call the files beside this one."""

import os
from pathlib import Path

from gg_arm_purescript.naming import NAMING
from gg_core.arm import ArmInfo, package_hooks

DATA_LIBRARIES = ("argonaut-core", "argonaut-codecs", "json", "datetime", "js-date", "now")


def _data_libraries() -> str:
    """Lists the JSON and date libraries that are there. A user's own folder may lack them."""
    folder = os.environ.get("GG_PURESCRIPT_LIBRARIES")
    held = [name for name in DATA_LIBRARIES if not folder or any(Path(folder).glob(f"{name}*/src"))]
    return "".join(f"{name}, " for name in held)


PROMPT = f"""\
A program is one PureScript 0.15 module with its own header, its own imports and `main :: \
Effect Unit`. Import each SDK module qualified, as in `import Gg.Views as Views`. A call's \
optional arguments are one last record that holds any of them, or `{{}}` for none. A failed call \
throws in `Effect`; after `import Gg as Gg`, `Gg.attempt action` gives an `Either` whose `Left` \
is a record with `code` and `message`. `Gg.parseJson`, `Gg.field` and `Gg.printJson` handle \
JSON.

The libraries are prelude, effect, console, exceptions, maybe, either, tuples, arrays, lists, \
strings (with `Data.String.Regex`), integers, numbers, foldable-traversable, ordered-collections, \
{_data_libraries()}refs, st and tailrec. There is no `Aff`, no Node module and no foreign import, \
and no library has time zones, gzip or hashes. `Int` arithmetic wraps at 32 bits, so convert a \
larger result with `toNumber` first. `for_` runs out of stack on many thousands of items, and \
`foreachE` does not. A skill's or a memory's code is a module under `Lib`."""

INFO = ArmInfo("purescript", "PureScript", (".purs",), NAMING, PROMPT, api_version=1)

globals().update(package_hooks(__name__, INFO))
