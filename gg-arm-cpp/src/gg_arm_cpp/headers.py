"""Installs the headers that a program may include: zig's, the downloaded libraries' and gg's."""

from __future__ import annotations

import shutil
import tomllib
from pathlib import Path

from gg_arm_cpp.clang import RUNTIME, zig_sources
from gg_core.arm import InternalError

C_HEADERS = ("generic-musl", "wasm-wasi-musl")
COMPILER_HEADERS = ("__float_*", "__std*", "std*.h", "float.h", "iso646.h", "limits.h", "unwind.h")


def install_headers(downloads: Path, folder: Path) -> None:
    sources = zig_sources()
    for name in C_HEADERS:
        shutil.copytree(sources / "libc/include" / name, folder / "c", dirs_exist_ok=True)
    for name in ("libcxx", "libcxxabi"):
        shutil.copytree(sources / name / "include", folder / "c++", dirs_exist_ok=True)
    (folder / "clang").mkdir()
    for pattern in COMPILER_HEADERS:
        for header in (sources / "include").glob(pattern):
            shutil.copy(header, folder / "clang")
    for name in ("zlib.h", "zconf.h"):
        shutil.copy(downloads / "zlib" / name, folder / "c")
    shutil.copytree(downloads / "aws-lc/include/openssl", folder / "c/openssl")
    shutil.copytree(downloads / "nlohmann", folder / "c++/nlohmann")
    shutil.copy(RUNTIME / "libc/config_site.h", folder / "c++/__config_site")
    shutil.copytree(RUNTIME / "std", folder / "c++", dirs_exist_ok=True)
    shutil.copytree(RUNTIME / "include", folder / "gg")
    for name, edits in tomllib.loads((RUNTIME / "libc/patches.toml").read_text()).items():
        for old, new in edits:
            patch(folder / name, old, new)


def patch(file: Path, old: str, new: str) -> None:
    text = file.read_text()
    if old not in text:
        raise InternalError(f"the ziglang wheel's {file.name} is not the one that gg pins")
    file.write_text(text.replace(old, new))
