"""Compiles the SDK, code modules and programs."""

from __future__ import annotations

import functools
import json
import re
import shutil
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from gg_arm_purescript.builds import (
    OUTPUT,
    Build,
    compile_sources,
    load_build,
    mentioned_modules,
    seal,
)
from gg_arm_purescript.diagnostics import ENTRY_FILE, read_rejection
from gg_arm_purescript.sdk import render_facade
from gg_arm_purescript.spelling import code_module
from gg_arm_purescript.toolchain import install
from gg_core.arm import (
    CodeModule,
    Executable,
    Host,
    Program,
    Rejection,
    Sdk,
    cached,
    digest,
    render_template,
)
from gg_guest_js import FolderModules, build_executable

GUEST = Path(__file__).parent / "runtime" / "guest"
PARTS = "parts.json"
PREFIX = f"{OUTPUT}/"

_GAP = r"(?:\s++|--[^\n]*+|\{-.*?(?:-\}|\Z))*+"
_NAME = r"[^\W\d_][\w']*+(?:\.[^\W\d_][\w']*+)*+"
_HEADER = re.compile(
    rf"(?:#![^\n]*+\n)*+{_GAP}module\b{_GAP}(?P<name>{_NAME})"
    rf"(?P<exports>(?:{_GAP}(?!where\b)(?:{_NAME}|\S))*+)",
    re.DOTALL,
)
_WORD = re.compile(r"[\w']+")
_PART = re.compile(r"(Gg\.\w+)\.Part\d+")


def build_sdk(sdk: Sdk, host: Host) -> Build:
    libraries = install(host)

    def build(folder: Path) -> None:
        shutil.copytree(sdk.folder, folder / "sdk", copy_function=shutil.copyfile)
        own = sorted(path.relative_to(folder).as_posix() for path in folder.glob("sdk/**/*.purs"))
        linked = libraries.modules
        done = compile_sources(libraries, own, folder, host, linked=linked, docs=True, timeout=1800)
        done.check("purs, compiling the SDK,")
        seal(libraries, own, folder, host)
        (folder / PARTS).write_text(json.dumps(_index_parts(folder / OUTPUT)))

    key = digest(sdk.digest, libraries.entries[-1].name)
    entry = cached("purescript-sdk", key, build, doing="compiling the PureScript SDK")
    return load_build(libraries, entry, "sdk")


def wrap_module(module: CodeModule, sdk: Sdk, host: Host) -> Rejection | None:
    file = module_file(module)
    return _compile(build_sdk(sdk, host), {file: _renamed(module)}, module.folder, host, file)


def prepare_program(program: Program, sdk: Sdk, host: Host) -> Executable | Rejection:
    build, source = build_sdk(sdk, host), program.source
    mentioned = mentioned_modules(source)
    written = {
        module_file(module): _renamed(module)
        for module in program.modules
        if code_module(module.name) in mentioned
    }
    # Without a header there is no `main` to call, and purs says why.
    if header := _HEADER.match(source):
        written[ENTRY_FILE] = render_template(
            "gg_arm_purescript", "entry.purs.jinja", program=header["name"]
        )
    rejection = _compile(build, written, program.folder, host, program.path.name)
    return rejection or _executable(build, program)


def module_file(module: CodeModule) -> str:
    return f"lib/{module.name}.purs"


def rename_module(source: str, name: str) -> str:
    """Gives a module another name, in its header and its own export, and adds no line."""
    header = _HEADER.match(source)
    if header is None:
        return source
    itself = rf"(\bmodule\s+){re.escape(header['name'])}(?![\w.'])"
    exports = re.sub(itself, rf"\g<1>{name}", header["exports"])
    return source[: header.start("name")] + name + exports + source[header.end() :]


def _renamed(module: CodeModule) -> str:
    """Returns a module's source under gg's name for it, since authors' own names may clash."""
    return rename_module(module.path.read_bytes().decode("utf-8-sig"), code_module(module.name))


def _compile(
    build: Build, written: Mapping[str, str], folder: Path, host: Host, subject: str
) -> Rejection | None:
    """Writes these files, and compiles them with `subject`, which is one of them or a program."""
    is_module = subject in written
    texts = [*written.values(), *([] if is_module else [(folder / subject).read_bytes().decode()])]
    text = "\n".join(texts)
    mentioned, index = mentioned_modules(text), _parts(build.entries[-1])
    written = dict(written)
    for facade in mentioned & index.keys():
        parts = sorted({index[facade].get(word, "") for word in _WORD.findall(text)} - {""})
        written[f"facades/{facade}.purs"] = render_facade(facade, parts)
        mentioned.update(parts)
    for name, source in written.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(source.encode())
    own = sorted({subject, *written})
    linked = build.reached(mentioned, without=index)
    done = compile_sources(build, own, folder, host, linked=linked, docs=is_module)
    return read_rejection(done, subject)


def _index_parts(output: Path) -> dict[str, dict[str, str]]:
    """Maps each name of a module that is rendered in parts to the part that declares it."""
    index: dict[str, dict[str, str]] = {}
    for folder in output.iterdir():
        if part := _PART.fullmatch(folder.name):
            for declaration in json.loads((folder / "docs.json").read_bytes())["declarations"]:
                for named in (declaration, *declaration["children"]):
                    index.setdefault(part[1], {})[named["title"]] = folder.name
    return index


@functools.lru_cache(maxsize=8)
def _parts(entry: Path) -> Mapping[str, Mapping[str, str]]:
    return dict(json.loads((entry / PARTS).read_bytes()))


def _executable(build: Build, program: Program) -> Executable:
    scripts = {f"{PREFIX}start.js": _guest_file("start.js")}
    maps = {}
    for name, script, source_map in _emitted(program.folder / OUTPUT):
        scripts[name] = script
        if _is_authored(json.loads(source_map)["sources"], program):
            maps[name] = source_map

    exception = f"{PREFIX}Effect.Exception"
    libraries, sdk = (FolderModules(entry / OUTPUT, PREFIX) for entry in build.entries)
    scripts[f"{exception}/library.js"] = libraries[f"{exception}/foreign.js"]
    scripts[f"{exception}/foreign.js"] = _guest_file("exception.js")
    library_maps = FolderModules(libraries.folder, PREFIX, ".map")
    source_maps = ChainMap(maps, library_maps)  # type: ignore[arg-type]
    return build_executable(f"{PREFIX}start.js", scripts, libraries, sdk, source_maps=source_maps)


def _emitted(output: Path) -> Iterator[tuple[str, str, str]]:
    """Yields the name, the code and the source map of each module that this run compiled."""
    for folder in output.iterdir():
        if not folder.is_symlink() and folder.is_dir():
            script, source_map = (folder / "index.js", folder / "index.js.map")
            name = f"{PREFIX}{folder.name}/index.js"
            yield name, script.read_text("utf-8"), source_map.read_text("utf-8")


def _is_authored(sources: Sequence[str], program: Program) -> bool:
    files = (program.path.name, *map(module_file, program.modules))
    return any(f"../../{file}" in sources for file in files)


@functools.cache
def _guest_file(name: str) -> str:
    return (GUEST / name).read_text("utf-8")
