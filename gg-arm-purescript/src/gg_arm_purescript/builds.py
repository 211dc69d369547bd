"""Runs purs in a fresh folder, on top of modules that are already compiled.

purs decides what to compile from its output folder. So each run gets one with links to the
compiled modules that its sources reach, and purs neither builds nor even reads any other.
"""

from __future__ import annotations

import functools
import json
import os
import re
import shutil
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from attrs import field, frozen

from gg_core.arm import Completed, Host

OUTPUT = "output"
GRAPH = "graph.json"
HASHES = "cache-db.json"

# purs rebuilds a module that is older than one it imports, so all compiled files get this time.
STAMP_NS = 1_700_000_000 * 10**9

# These make GHC's runtime collect less often, since nearly all that a short run loads stays live.
HEAP_OPTIONS = ("-A4m", "-O256m", "-M4g")

_PROPER_NAME = re.compile(r"(?<![\w.])[A-Z]\w*+(?:\.[A-Z]\w*+)*+")


@frozen
class Compiler:
    path: Path
    version: str


@frozen
class Compiled:
    source: str
    """The path that purs was given for the source. purs recognises the module by it."""
    output: Path
    imports: tuple[str, ...]


@frozen(eq=False)
class Build:
    """Holds compiled modules in the cache: none, the libraries, or the libraries and an SDK."""

    compiler: Compiler
    modules: Mapping[str, Compiled] = field(factory=dict)
    sources: tuple[Path, ...] = ()
    """The folders of source, which each run links under their own names."""
    entries: tuple[Path, ...] = ()
    """The cache's entries, each built on those before it."""

    def reached(self, names: Iterable[str], *, without: Collection[str] = ()) -> set[str]:
        """Returns the compiled modules among `names`, and all that they import."""
        found: set[str] = set()
        pending = [name for name in names if name in self.modules and name not in without]
        while pending:
            if (name := pending.pop()) not in found:
                found.add(name)
                pending += (each for each in self.modules[name].imports if each in self.modules)
        return found


def mentioned_modules(source: str) -> set[str]:
    """Returns each word that could name a module. One too many costs only a little time."""
    return set(_PROPER_NAME.findall(source))


def compile_sources(
    build: Build,
    own: Sequence[str],
    folder: Path,
    host: Host,
    *,
    linked: Collection[str] = (),
    docs: bool = False,
    timeout: float = 120,
) -> Completed:
    """Compiles the files `own` into `folder`, against the build's `linked` modules."""
    output = folder / OUTPUT
    output.mkdir()
    for sources in build.sources:
        (folder / sources.name).symlink_to(sources)
    for name in linked:
        os.symlink(build.modules[name].output, f"{output}/{name}")
    if build.entries:
        shutil.copyfile(build.entries[-1] / OUTPUT / HASHES, output / HASHES)
    targets = "js,sourcemaps,docs" if docs else "js,sourcemaps"
    inputs = [*own, *(build.modules[name].source for name in sorted(linked))]
    # A program is a chain of a few modules, on which more threads only wait for each other.
    threads = "-maxN4" if len(own) > 8 else "-N1"
    command = ["compile", "+RTS", threads, *HEAP_OPTIONS, "-RTS", "--codegen", targets, *inputs]
    return _run(build, command, folder, host, timeout)


def seal(build: Build, own: Sequence[str], folder: Path, host: Host) -> None:
    """Turns a folder in which `own` compiled into an entry that `load_build` can read."""
    inputs = [*own, *(module.source for module in build.modules.values())]
    graph = _run(build, ["graph", *inputs], folder, host, 600).check("purs graph")
    (folder / GRAPH).write_text(graph.stdout, "utf-8")
    for path in (*folder.iterdir(), *(folder / OUTPUT).iterdir()):
        if path.is_symlink():
            path.unlink()
    _stamp(folder)


def load_build(base: Build, entry: Path, sources: str) -> Build:
    """Adds to `base` the modules of a sealed entry, whose source is in its folder `sources`."""
    return _load(base.compiler, (*base.entries, entry), (*base.sources, entry / sources))


@functools.lru_cache(maxsize=8)
def _load(compiler: Compiler, entries: tuple[Path, ...], sources: tuple[Path, ...]) -> Build:
    modules = dict(_load(compiler, entries[:-1], sources[:-1]).modules) if entries[1:] else {}
    # A cache that was copied or restored has other times.
    _stamp(entries[-1])
    for name, node in json.loads((entries[-1] / GRAPH).read_bytes()).items():
        compiled = Compiled(node["path"], entries[-1] / OUTPUT / name, tuple(node["depends"]))
        modules.setdefault(name, compiled)
    return Build(compiler, modules, sources, entries)


def _stamp(entry: Path) -> None:
    for parent, _, names in os.walk(entry / OUTPUT):
        for path in (f"{parent}/{name}" for name in names):
            if os.stat(path).st_mtime_ns != STAMP_NS:
                os.utime(path, ns=(STAMP_NS, STAMP_NS))


def _run(build: Build, words: Sequence[str], folder: Path, host: Host, timeout: float) -> Completed:
    purs = build.compiler.path
    read = [purs, *build.entries]
    return host.run([purs, *words], folder, read=read, timeout=timeout, max_output=64 << 20)
