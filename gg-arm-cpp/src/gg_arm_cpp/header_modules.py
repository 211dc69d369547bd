"""Has clang parse the standard headers once, as a header module.

Each header is a submodule, so a program sees only the names of the headers that it includes.
"""

from __future__ import annotations

import re
from pathlib import Path

from gg_arm_cpp.clang import cxx_flags, program_flags, zig
from gg_core.arm import render_template, run_installer

MAP, PRECOMPILED = "standard.modulemap", "standard.pcm"

# These are included for their macros, some of them more than once, or are hardly ever included.
_TEXTUAL = re.compile(
    r"(c|clang)/.*|c\+\+/(__config.*|__undef_macros|__assert.*|__additions.*|\w+\.h|strstream"
    r"|c(assert|complex|iso646|setjmp|stdalign|stdbool|tgmath)|nlohmann/(?!json\.hpp).*)"
)
_ENABLED = (
    *("-fmodules", "-fno-implicit-modules", "-fno-implicit-module-maps"),
    *("-Xclang", "-fmodules-local-submodule-visibility"),
    # The cache checks its own entries, and does not keep their times when it is copied.
    *("-Xclang", "-fno-pch-timestamp", "-Xclang", "-fno-validate-pch"),
)


def write_map(headers: Path) -> None:
    """Lists the standard headers and gg's fixed ones, with the others that those include."""
    public = [f.name for f in (headers / "c++").glob("[a-z]*") if f.is_file() and not f.suffix]
    names = [name for name in sorted(public) if not _TEXTUAL.fullmatch(f"c++/{name}")]
    # Programs that were written for g++ use libstdc++'s header of everything.
    (headers / "c++/bits").mkdir()
    everything = "".join(f"#include <{name}>\n" for name in (*names, "cassert", "csetjmp"))
    (headers / "c++/bits/stdc++.h").write_text(everything)
    own = headers / "gg"
    names += sorted(str(file.relative_to(own)) for file in own.rglob("*") if file.is_file())
    here = Path()
    command = [zig(), "clang", *cxx_flags(here), *program_flags(here), "-M", "-xc++", "/dev/null"]
    listed = run_installer([*command, *(f"-include{name}" for name in names)], headers).stdout
    found = (str(Path(word)) for word in listed.split()[2:] if word != "\\")
    modular = [name for name in dict.fromkeys(found) if not _TEXTUAL.fullmatch(name)]
    text = render_template("gg_arm_cpp", "standard.modulemap.jinja", headers=modular)
    (headers / MAP).write_text(text)


def build_flags(headers: Path) -> tuple[str, ...]:
    # With the last of these, a program refers to the module's functions and compiles none of them.
    emit = ("-fmodule-name=standard", "-Xclang", "-emit-module", "-Xclang", "-fmodules-codegen")
    return (*_ENABLED, *emit, "-c", "-xc++", f"{headers}/{MAP}", "-o", PRECOMPILED)


def import_flags(headers: Path, built: Path) -> tuple[str, ...]:
    return (*_ENABLED, f"-fmodule-map-file={headers}/{MAP}", f"-fmodule-file={built}/{PRECOMPILED}")
