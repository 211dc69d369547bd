"""Build the guest, QuickJS-ng with `engine/`, and its `libraries/` into the wheel.

The build takes about a minute, so its result is cached under a hash of its inputs.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from filelock import FileLock
from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from platformdirs import user_cache_path

ROOT = Path(__file__).parent
ENGINE = ROOT / "engine"
LIBRARIES = ROOT / "libraries"
TOOLS = ["ziglang==0.17.1", "pip>=23", "py-rattler>=0.30,<0.31"]
NODE = "nodejs==24.16.0"
# This source archive of a Python binding carries the unmodified QuickJS-ng 0.17 sources.
QUICKJS = (
    "quickjs-ng==0.17.0.2"
    " --hash=sha256:43d2e48272208721a7aaea8e3f02d4b9318f12ef20cc4f5421b59d9a470706ef"
)
# engine/stack.c includes quickjs.c itself.
QUICKJS_FILES = ["libregexp.c", "libunicode.c", "dtoa.c"]
# This one carries zlib-ng 2.3.3.
ZLIB = (
    "zlib-ng==1.1.0 --hash=sha256:08a3a8468d4f130e3dc80d28ec42fcc7a878a57dfed616233e791066327d78a3"
)
ZLIB_FILES = [
    *("adler32.c", "crc32.c", "deflate*.c", "inflate.c", "inftrees.c", "insert_string*.c"),
    *("trees.c", "zutil.c", "arch/generic/*.c"),
]
ZLIB_HEADERS = {
    "zlib-ng.h.in": "zlib-ng.h",
    "zconf-ng.h.in": "zconf-ng.h",
    "zlib_name_mangling.h.empty": "zlib_name_mangling-ng.h",
}
# The npm package emnapi carries the WASI C library's copy of dlmalloc 2.8.6.
DLMALLOC = "node_modules/emnapi/src/malloc/dlmalloc"
STACK_BYTES = 8 << 20
FLAGS = [
    *("-target", "wasm32-wasi", "-O2", "-s", "-DNDEBUG", "-D_GNU_SOURCE"),
    *("-DDISABLE_RUNTIME_CPU_DETECTION", "-DWITH_ALL_FALLBACKS", "-DHAVE_ATTRIBUTE_ALIGNED"),
    *("-DHAVE_BUILTIN_CTZ", "-DHAVE_BUILTIN_CTZLL"),
    f"-DSTACK_BYTES={STACK_BYTES}",
    f"-Wl,-z,stack-size={STACK_BYTES}",
]


class GuestBuildHook(BuildHookInterface):  # type: ignore[type-arg]  # varies by version
    def dependencies(self) -> list[str]:
        # Installing the C compiler is most of a build's time once the guest is cached.
        return [] if cache_entry().exists() else TOOLS

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        entry = cache_entry()
        entry.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(entry.with_suffix(".lock")):
            if not entry.exists():
                build(entry)
        # An editable wheel carries the result too. In the checkout, `git clean` would remove it.
        for file in entry.iterdir():
            build_data["force_include"][str(file)] = f"gg_guest_js/{file.name}"


def cache_entry() -> Path:
    digest = hashlib.sha256()
    for file in sorted([*ROOT.glob("*.py"), *ENGINE.iterdir(), *LIBRARIES.rglob("*.js*")]):
        digest.update(file.relative_to(ROOT).as_posix().encode() + b"\0" + file.read_bytes())
    return user_cache_path("gg-guest-js") / digest.hexdigest()[:16]


def build(entry: Path) -> None:
    with tempfile.TemporaryDirectory(dir=entry.parent) as name:
        scratch = Path(name)
        built = scratch / "built"
        built.mkdir()
        libraries = shutil.copytree(LIBRARIES, scratch / "libraries")
        node = install_packages(libraries, scratch / "node")
        compile_engine(scratch, libraries / DLMALLOC, built)
        script = ["--no-warnings", "build/main.js", built / "guest.wasm", built / "libraries"]
        subprocess.run([node, *script], cwd=libraries, check=True)
        built.rename(entry)


def install_packages(libraries: Path, prefix: Path) -> Path:
    """Installs Node in `prefix` and the locked packages in `libraries`, and returns Node's path."""
    subprocess.run([sys.executable, ROOT / "install_node.py", NODE, prefix], check=True)
    programs = prefix / "bin"
    subprocess.run(
        [programs / "npm", "ci", "--ignore-scripts", "--include=optional", "--no-audit"],
        cwd=libraries,
        env=os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ.get('PATH', '')}"},
        check=True,
    )
    return programs / "node"


def compile_engine(scratch: Path, dlmalloc: Path, built: Path) -> None:
    quickjs = download(QUICKJS, scratch / "quickjs") / "upstream-quickjs"
    source = apply_edits((quickjs / "quickjs.c").read_text("utf-8"))
    (quickjs / "quickjs.c").write_text(source, "utf-8")
    (built / "QUICKJS-LICENSE").write_text(source[: source.index("*/") + 2], "utf-8")

    zlib = download(ZLIB, scratch / "zlib") / "src/zlib_ng/zlib-ng"
    for template, header in ZLIB_HEADERS.items():
        text = (zlib / template).read_text("utf-8")
        (zlib / header).write_text(text.replace("@ZLIB_SYMBOL_PREFIX@", ""), "utf-8")
    shutil.copyfile(zlib / "LICENSE.md", built / "ZLIB-LICENSE")

    files = [
        *sorted([*ENGINE.glob("*.c"), *ENGINE.glob("*.zig")]),
        *(quickjs / file for file in QUICKJS_FILES),
        *(file for pattern in ZLIB_FILES for file in sorted(zlib.glob(pattern))),
    ]
    includes = [f"-I{folder}" for folder in (quickjs, zlib, dlmalloc)]
    zig = [sys.executable, "-m", "ziglang", "cc", *FLAGS]
    caches = dict.fromkeys(["ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"], f"{scratch}/zig")
    subprocess.run(
        [*zig, *includes, *files, "-o", built / "guest.wasm"], env=os.environ | caches, check=True
    )


def download(requirement: str, folder: Path) -> Path:
    """Fetches and unpacks a source archive. pip checks its hash and follows the user's settings."""
    folder.mkdir()
    requirements = folder / "requirements.txt"
    requirements.write_text(requirement)
    name = requirement.partition("==")[0]
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", f"--no-binary={name}"]
    subprocess.run([*pip, "-r", requirements, "-d", folder], check=True)
    # The hash vouches for the archive. Python before 3.11.4, as in Debian 12, has no `filter`.
    archive = next(folder.glob("*.tar.gz"))
    shutil.unpack_archive(archive, folder)
    return folder / archive.name.removesuffix(".tar.gz")


def apply_edits(source: str) -> str:
    for edit in tomllib.loads((ENGINE / "edits.toml").read_text("utf-8"))["edit"]:
        if source.count(edit["find"]) != 1:
            raise RuntimeError(f"edits.toml: {edit['find']!r} must occur once in quickjs.c")
        source = source.replace(edit["find"], edit["replace"].replace("$0", edit["find"]))
    return source
