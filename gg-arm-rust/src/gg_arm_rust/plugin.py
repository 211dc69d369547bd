"""Describes the arm. Its hooks call the files beside this one."""

from gg_arm_rust.naming import NAMING
from gg_core.arm import ArmInfo, package_hooks

PROMPT = """\
Write one whole Rust program, edition 2024, with its own `fn main` and its own `use` lines. gg is \
the crate `gg`, as in `use gg::{files, views};`. Every gg call returns `Result<_, gg::ApiError>`, \
so declare `fn main() -> Result<(), Box<dyn std::error::Error>>` and use `?`. Text is passed as \
`&str`, and integers are `i64`. A call with optional arguments has a second form, whose name ends \
in `_with`, that takes them last in a struct: set the fields that you need to `Some(..)` and end \
with `..Default::default()`.

The crates `serde` (with `derive`), `serde_json`, `regex`, `csv`, `flate2`, `sha2` 0.10 and `jiff` \
0.2 (dates and time zones) are available, and no others. A `serde_json::Value` sorts its keys, so \
edit a file as text to keep their order. `std::fs` can read the workspace, and write only in \
`std::env::temp_dir()`. `usize` has 32 bits: past 4,294,967,295 `parse::<usize>()` fails and \
`as usize` silently truncates, so keep sizes, ids and totals in `u64`. A panic cannot be caught, \
and there are no threads, processes or sockets."""

INFO = ArmInfo("rust", "Rust", (".rs",), NAMING, PROMPT, api_version=1)

globals().update(package_hooks(__name__, INFO))
