"""Installs Go from conda-forge, and compiles its standard library for WebAssembly."""

import shutil
from pathlib import Path

from gg_core import arm

GO = arm.CondaEnvironment("go", ("go-nocgo==1.26.3",), only=("go",))
TARGET = {"GOOS": "wasip1", "GOARCH": "wasm"}


def status() -> arm.ToolchainStatus:
    return arm.ToolchainStatus(GO.installed and arm.is_cached("go-std", GO.key), "Go 1.26.3")


def install() -> tuple[Path, Path]:
    """Returns Go's root, and a folder with an archive for each standard package."""
    root = GO.install() / "go"

    def build(folder: Path) -> None:
        env = TARGET | {"GOROOT": str(root), "GOCACHE": f"{folder}/cache", "GOFLAGS": "-trimpath"}
        env |= {"GOENV": "off", "GOTOOLCHAIN": "local", "GOEXPERIMENT": "", "GOWORK": "off"}
        listing = ["list", "-export", "-f", "{{if .Export}}{{.ImportPath}} {{.Export}}{{end}}"]
        done = arm.run_installer([root / "bin/go", *listing, "std"], root / "src", env=env)
        for name, archive in (line.split(" ", 1) for line in done.stdout.splitlines()):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(archive, folder / f"{name}.a")
        shutil.rmtree(folder / "cache")

    return root, arm.cached("go-std", GO.key, build, doing="compiling Go's standard library")
