"""Runs Go's compiler and linker directly, against archives that are already built."""

from pathlib import Path

from gg_arm_go import toolchain
from gg_arm_go.naming import NAMING
from gg_arm_go.sdk import RUNTIME
from gg_core import arm

GO = arm.Diagnostics("Go", status=2, unlocated="function main is undeclared|relocation target")


def prepare_program(
    program: arm.Program, sdk: arm.Sdk, host: arm.Host
) -> arm.Executable | arm.Rejection:
    libraries = [build_sdk(sdk, host), *(module.folder for module in program.modules)]
    texts = program.source + "".join(each.path.read_text("utf-8") for each in program.modules)
    start = RUNTIME / ("start_with_zones.go" if "LoadLocation" in texts else "start.go")
    return Build(program.folder, libraries, host).link(program.path, start)


def wrap_module(module: arm.CodeModule, sdk: arm.Sdk, host: arm.Host) -> arm.Rejection | None:
    build = Build(module.folder, [build_sdk(sdk, host)], host)
    return build.compile(f"lib/{module.name}", module.path)


def build_sdk(sdk: arm.Sdk, host: arm.Host) -> Path:
    def build(folder: Path) -> None:
        own = (f"gg/{NAMING.module(module.id)}" for module in sdk.modules)
        for name in ("gg", "gg/internal/wire", "gg/internal/start", *own):
            refused = Build(folder, [folder], host).compile(name, sdk.folder / f"{name}.go")
            assert not refused, refused.text

    return arm.cached("go-sdk", sdk.digest, build)


class Build:
    """Compiles and links in `folder`. Each of `libraries` holds archives by import path."""

    def __init__(self, folder: Path, libraries: list[Path], host: arm.Host) -> None:
        root, standard = toolchain.install()
        self.tools = next(root.glob("pkg/tool/*"))
        self.folder, self.libraries, self.host = folder, [standard, *libraries], host

    def compile(self, package: str, *files: Path) -> arm.Rejection | None:
        (self.folder / package).parent.mkdir(parents=True, exist_ok=True)
        shown = ";".join(f"{file.parent}=>{package.rpartition('/')[0]}" for file in files)
        options = ["-p", package, "-e", "-dwarf=false", "-trimpath", shown, "-o", f"{package}.a"]
        return self._run("compile", "-I", [*options, "-pack", *map(str, files)], files)

    def link(self, *files: Path) -> arm.Executable | arm.Rejection:
        options = ["-s", "-w", "-o", "main.wasm", "main.a"]
        # Winch's frames are large, and Go must run out of stack before wasmtime does.
        guest = arm.Guest(self.folder / "main.wasm", compiler="winch", stack_bytes=64 << 20)
        refused = self.compile("main", *files) or self._run("link", "-L", options, files)
        return refused or arm.Executable(guest)

    def _run(
        self, tool: str, flag: str, words: list[str], files: tuple[Path, ...]
    ) -> arm.Rejection | None:
        command = [f"{self.tools}/{tool}", *(f"{flag}={each}" for each in self.libraries), *words]
        read = [self.tools, *self.libraries, *files]
        done = self.host.run(command, self.folder, read=read, env=toolchain.TARGET)
        return GO.read(done, files[0].name, hide=[file.parent for file in files])
