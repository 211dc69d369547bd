"""Builds the guest: npm's build of CRuby, linked to gg in place of JavaScript."""

from __future__ import annotations

import functools
import os
import shutil
import tempfile
from pathlib import Path

from gg_core.arm import (
    CondaEnvironment,
    Guest,
    ToolchainStatus,
    cached,
    digest,
    is_cached,
    render_template,
    run_installer,
)

VERSION = "CRuby 4.0, from ruby.wasm 2.10.1"
NODE = CondaEnvironment("node", ("nodejs==24.16.0",))
BINARYEN = CondaEnvironment("binaryen", ("binaryen==121",))
PACKAGE = Path(__file__).parent
SOURCES = PACKAGE / "runtime/guest"
# The files that the guest runs as it starts, each with the name that its frames have.
RUNTIME = {
    "iterators.rb": "<internal:iterators>",
    "zones.rb": "<internal:zones>",
    "runtime.rb": "gg/runtime.rb",
}
ARGUMENTS = ("ruby", "-EUTF-8", "--disable-gems", "-e_=0")
# This is enough for runaway recursion to end in SystemStackError rather than in a trap.
STACK_BYTES = 256 << 20


def status() -> ToolchainStatus:
    ready = is_cached("ruby", _key())
    return ToolchainStatus(ready, VERSION if ready else f"{VERSION}, is installed on first use")


def install() -> Guest:
    wasm = cached("ruby", _key(), _build, doing="installing Ruby with npm") / "ruby.wasm"
    # Cranelift would take ten times as long as Winch to compile the interpreter.
    return Guest(wasm, shared=True, compiler="winch", stack_bytes=STACK_BYTES, early=True)


@functools.cache
def _key() -> str:
    return digest(Path(__file__), SOURCES, PACKAGE / "templates/host.wat.jinja")


def _build(folder: Path) -> None:
    node, merge = NODE.install() / "bin", BINARYEN.install() / "bin/wasm-merge"
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(shutil.copytree(SOURCES, name, dirs_exist_ok=True))
        path = {"PATH": os.pathsep.join([str(node), *os.get_exec_path()])}
        run_installer([node / "npm", "ci", "--ignore-scripts", "--no-audit"], scratch, env=path)
        start = "".join(
            f"RubyVM::InstructionSequence.compile(<<'END', '{shown}').eval\n"
            f"{(SOURCES / file).read_text('utf-8')}END\n"
            for file, shown in RUNTIME.items()
        )
        texts = [f"{text}\0".encode() for text in (*ARGUMENTS, start)]
        host = render_template("gg_arm_ruby", "host.wat.jinja", texts=texts)
        (scratch / "host.wat").write_text(host, "utf-8")
        modules = [
            *("node_modules/@ruby/4.0-wasm-wasi/dist/ruby+stdlib.wasm", "ruby"),
            *("host.wat", "rb-js-abi-host", "handles.wat", "canonical_abi"),
        ]
        # Validation would count the host's import of the memory as a second one.
        run_installer(
            [
                merge,
                "--enable-bulk-memory",
                "--no-validation",
                *modules,
                "-o",
                folder / "ruby.wasm",
            ],
            scratch,
        )
