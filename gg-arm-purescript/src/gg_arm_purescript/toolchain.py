"""Finds the user's purs and the libraries' source, and compiles the libraries once."""

from __future__ import annotations

import functools
import os
import shutil
import tempfile
from pathlib import Path

from gg_arm_purescript.builds import Build, Compiler, compile_sources, load_build, seal
from gg_core.arm import (
    Host,
    LaunchError,
    ToolchainStatus,
    cache_path,
    cached,
    digest,
    is_cached,
    run_installer,
    trim,
)

CHECKED_VERSION = "0.15.15"
# npm 12 runs no install script unless it is told to, and this one downloads the compiler.
INSTALL = f"npm install -g --allow-scripts=purescript purescript@{CHECKED_VERSION} spago"
PINS = Path(__file__).parent / "runtime" / "spago.yaml"
DOWNLOADS = "purescript-sources"
LIBRARIES = "purescript-libraries"

# The libraries that gg promises, each with a file that shows it to be present.
PROMISED = {
    "prelude": "Prelude.purs",
    "effect": "Effect.purs",
    "console": "Effect/Console.purs",
    "exceptions": "Effect/Exception.purs",
    "maybe": "Data/Maybe.purs",
    "either": "Data/Either.purs",
    "tuples": "Data/Tuple.purs",
    "arrays": "Data/Array.purs",
    "strings": "Data/String.purs",
    "integers": "Data/Int.purs",
    "foldable-traversable": "Data/Foldable.purs",
    "ordered-collections": "Data/Map.purs",
}


def status() -> ToolchainStatus:
    try:
        compiler = find_compiler()
        sources = _named_sources()
        if sources is None and is_cached(DOWNLOADS, digest(PINS)):
            sources = cache_path(DOWNLOADS, digest(PINS))
        if sources is None:
            _find_spago()
        ready = sources is not None and is_cached(LIBRARIES, _key(compiler, sources))
    except LaunchError as error:
        return ToolchainStatus(ready=False, detail=str(error), installable=False)
    pending = "" if ready else "; its libraries are compiled on first use"
    return ToolchainStatus(ready, f"purs {compiler.version}{pending}")


def install(host: Host) -> Build:
    compiler = find_compiler()
    sources = _named_sources() or _download(compiler)

    def build(folder: Path) -> None:
        files = library_files(sources)
        for name, path in files.items():
            (folder / "libraries" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / "libraries" / name)
        own = [f"libraries/{name}" for name in files if name.endswith(".purs")]
        empty = Build(compiler)
        done = compile_sources(empty, own, folder, host, docs=True, timeout=1800)
        if done.status != 0:
            cause = trim(done.stdout or done.stderr, max_lines=20)
            raise LaunchError(f"purs could not compile the libraries in {sources}:\n{cause}")
        seal(empty, own, folder, host)

    doing = "compiling the PureScript libraries"
    entry = cached(LIBRARIES, _key(compiler, sources), build, doing=doing)
    return load_build(Build(compiler), entry, "libraries")


def find_compiler() -> Compiler:
    named = os.environ.get("GG_PURS")
    found = shutil.which(named or "purs")
    if found is None:
        cause = f"GG_PURS names {named}, which is not a program" if named else "purs is not on PATH"
        raise LaunchError(f"{cause}. Install it with: {INSTALL}")
    return _examine(Path(found).resolve())


@functools.cache
def library_files(folder: Path) -> dict[str, Path]:
    """Returns the source files of the folder's libraries, by their paths under `src`."""
    files: dict[str, Path] = {}
    for source in sorted(folder.glob("*/src")):
        for path in sorted((*source.rglob("*.purs"), *source.rglob("*.js"))):
            name = path.relative_to(source).as_posix()
            if files.setdefault(name, path) != path:
                raise LaunchError(f"two libraries hold the same module: {files[name]} and {path}")
    if missing := [library for library, name in PROMISED.items() if name not in files]:
        raise LaunchError(
            f"{folder} lacks the libraries {', '.join(missing)}, each as a folder with a src in "
            f"it. Add them, or unset GG_PURESCRIPT_LIBRARIES and have gg fetch them: {INSTALL}"
        )
    return files


@functools.cache
def _examine(path: Path) -> Compiler:
    try:
        done = run_installer([path, "--version"], path.parent, timeout=60)
    except (LaunchError, OSError) as error:
        cause = " ".join(str(error).splitlines()[-1:])
        raise LaunchError(f"{path} does not run ({cause}). Install purs with: {INSTALL}") from error
    version = done.stdout.strip().partition("\n")[0]
    if not version.startswith("0.15."):
        raise LaunchError(
            f"{path} is not purs 0.15: it says {version!r}. Install it with: {INSTALL}"
        )
    return Compiler(path, version)


@functools.cache
def _key(compiler: Compiler, sources: Path) -> str:
    contents = (part for file in library_files(sources).items() for part in file)
    return digest(compiler.version, Path(__file__).with_name("builds.py"), *contents)


def _named_sources() -> Path | None:
    named = os.environ.get("GG_PURESCRIPT_LIBRARIES")
    return Path(named).resolve() if named else None


def _find_spago() -> str:
    if found := shutil.which("spago"):
        return found
    raise LaunchError(
        "spago is not on PATH, and GG_PURESCRIPT_LIBRARIES names no folder of library sources. "
        f"Install it with: {INSTALL}"
    )


def _download(compiler: Compiler) -> Path:
    def fetch(folder: Path) -> None:
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            shutil.copyfile(PINS, Path(scratch, "spago.yaml"))
            # spago asks the purs on PATH for its version, and GG_PURS may name another.
            Path(scratch, "purs").symlink_to(compiler.path)
            search = os.pathsep.join([scratch, *os.get_exec_path()])
            run_installer([_find_spago(), "fetch"], Path(scratch), env={"PATH": search})
            for library in Path(scratch, ".spago", "p").iterdir():
                library.rename(folder / library.name)

    doing = "fetching the PureScript libraries with spago"
    return cached(DOWNLOADS, digest(PINS), fetch, doing=doing)
