"""Each program prints the same under gg as it does compiled for this machine by the same rustc."""

import shutil
import subprocess
from pathlib import Path

import pytest

from gg_arm_rust import spelling, sysroot, toolchain
from gg_core.arm import cached, run_installer

HERE = Path(__file__).parent
PROGRAMS = sorted((HERE / "programs").glob("*.rs"))
FAILING = {"errors_exit", "errors_overflow", "errors_returned"}


def build_native_crates(folder):
    prefix = toolchain.RUST.install()
    package = Path(shutil.copytree(sysroot.SOURCES, folder / "package"))
    sysroot.download_crates(prefix, package)
    command, env = sysroot.cargo_build(prefix, package)
    run_installer(command, package, env={**env, "CARGO_PROFILE_DEV_DEBUG": "0"})
    (package / "target/debug/deps").rename(folder / "crates")
    shutil.rmtree(package)


@pytest.fixture(scope="module")
def native(tmp_path_factory):
    """All the programs in one executable, with overflow checks on, as `cargo run` has them."""
    crates = cached("rust-native-crates", toolchain.KEY, build_native_crates) / "crates"
    folder = tmp_path_factory.mktemp("native")
    names = ", ".join(program.stem for program in PROGRAMS)
    (folder / "names.rs").write_text(f"programs!({names});")
    linker, env = sysroot.host_linker(folder)
    externs = [f"--extern={c}={next(crates.glob(f'lib{c}-*.rlib'))}" for c in spelling.CRATES]
    rustc = toolchain.RUST.install() / "bin/rustc"
    run_installer(
        [rustc, "--edition=2024", f"-Clinker={linker}", f"-L{crates}", *externs, HERE / "all.rs"],
        folder,
        env={**env, "NAMES": str(folder / "names.rs"), "PROGRAMS": str(HERE / "programs")},
    )
    return folder / "all"


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_a_program_prints_what_it_does_natively(program, native, agent, workspace):
    (workspace / "data").mkdir()
    (workspace / "notes.txt").write_bytes("first\r\nzwölf\nlast".encode())
    expected = subprocess.run(
        [native, program.stem], cwd=workspace, env={}, input=b"", capture_output=True
    )
    assert expected.stdout
    assert (expected.returncode != 0) == (program.stem in FAILING)

    turn = agent.submit(program.read_text("utf-8"))

    assert turn.error_type == ("program_throw" if expected.returncode else None), turn.messages
    printed, _, panic = turn.logs.partition("\nthread 'main'")
    native_errors, _, native_panic = expected.stderr.decode().partition("\nthread 'main'")
    assert printed == expected.stdout.decode() + native_errors
    # The thread's id, the file's name and the advice on backtraces differ; the rest does not.
    assert panic.partition(".rs:")[2] == native_panic.partition(".rs:")[2].partition("note: run")[0]
