"""What a guest can do to the workspace and to /tmp, tried with bare WASI calls."""

import os

import pytest
import wasmtime

from gg_core import Stop
from gg_core.arm import Executable, Guest, Refusal
from gg_core.sandbox import execute
from gg_core.sandbox.folders import Folders
from gg_core.sandbox.wasi_relay import FUNCTIONS
from gg_core.schema.execution import Limits

WORKSPACE, TEMPORARY = 3, 5
FOLLOW, CREATE, TRUNCATE, READ, WRITE = 1, 1, 8, 2, 64
OPENED, NOT_PERMITTED = 8, 63
# Writes the first `size` bytes of the memory to the file that was opened last.
WRITE_OPENED = """
    (i32.store (i32.const 20) (i32.const {size}))
    (drop (call $fd_write (i32.load (i32.const 8)) (i32.const 16) (i32.const 1) (i32.const 24)))
"""


@pytest.fixture
def folders(tmp_path):
    for name in ("workspace", "temporary"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "old").write_text("as it was")
        (tmp_path / name / "old").chmod(0o640)
    return Folders(tmp_path / "workspace", tmp_path / "temporary")


@pytest.fixture
def call(folders, tmp_path):
    def run(function, *arguments, then="", **limits):
        """The guest exits with the call's error number. A text becomes an address and a length."""
        values, data = [], ""
        for argument in arguments:
            if isinstance(argument, str):
                data += f'(data (i32.const {100 * len(values)}) "{argument}")'.replace(
                    " 0)", " 32)"
                )
                values += [100 * len(values) or 32, len(argument)]
            else:
                values.append(argument)
        types = {"I": "i32", "L": "i64"}
        imports = "".join(
            f'(func ${name} (import "wasi_snapshot_preview1" "{name}")'
            f"(param {' '.join(map(types.get, kinds))}) (result i32))"
            for name, (kinds, _) in FUNCTIONS.items()
        )
        pushed = zip(FUNCTIONS[function][0], values, strict=True)
        text = f"""(module {imports}
            (func $exit (import "wasi_snapshot_preview1" "proc_exit") (param i32))
            (memory (export "memory") 16) {data}
            (func (export "_start")
              (call ${function} {"".join(f"({types[kind]}.const {n})" for kind, n in pushed)})
              {then} (call $exit)))"""
        (tmp_path / "guest.wasm").write_bytes(wasmtime.wat2wasm(text))
        return execute(
            Executable(Guest(tmp_path / "guest.wasm", compiler="winch")),
            limits=Limits(**limits),
            stop=Stop(),
            workspace=folders.workspace,
            temporary=folders.temporary,
        )

    return run


def opening(folder, path, flags, rights):
    return "path_open", folder, FOLLOW, path, flags, rights, 0, 0, OPENED


def test_a_file_is_written_in_the_temporary_folder(call, folders):
    execution = call(*opening(TEMPORARY, "new", CREATE, WRITE), then=WRITE_OPENED.format(size=5))
    assert (execution.failed, execution.refusals) == (False, ())
    assert (folders.temporary / "new").read_bytes() == bytes(5)


@pytest.mark.parametrize(
    ("arguments", "subject"),
    [
        (opening(WORKSPACE, "new", CREATE, WRITE), "new"),
        (opening(WORKSPACE, "old", 0, WRITE), "old"),
        (opening(WORKSPACE, "old", TRUNCATE, READ), "old"),
        (opening(TEMPORARY, "link", TRUNCATE, WRITE), "link"),
        (opening(TEMPORARY, "../workspace/old", 0, WRITE), "../workspace/old"),
        (("path_create_directory", WORKSPACE, "new"), "new"),
        (("path_unlink_file", WORKSPACE, "old"), "old"),
        (("path_rename", TEMPORARY, "old", WORKSPACE, "new"), "new"),
        (("path_rename", WORKSPACE, "old", TEMPORARY, "new"), "new"),
        (("path_link", WORKSPACE, 0, "old", TEMPORARY, "new"), "new"),
        (("path_symlink", "old", WORKSPACE, "new"), "new"),
        (("path_filestat_set_times", WORKSPACE, 0, "old", 0, 0, 5), "old"),
    ],
)
def test_a_change_to_the_workspace_is_refused_and_noted(call, folders, arguments, subject):
    (folders.temporary / "link").symlink_to("../workspace/old")
    execution = call(*arguments)
    assert (execution.status, execution.refusals) == (NOT_PERMITTED, (Refusal("write", subject),))
    assert [file.read_text() for file in folders.workspace.iterdir()] == ["as it was"]


def test_a_failed_read_is_not_a_refused_write(call):
    execution = call(*opening(WORKSPACE, "../guest.wasm", 0, READ))
    assert (execution.status, execution.refusals) == (NOT_PERMITTED, ())


def test_a_program_that_fills_the_temporary_folder_is_stopped(call):
    fill = f"(loop {WRITE_OPENED.format(size=1 << 20)} (br 0))"
    arguments = opening(TEMPORARY, "new", CREATE, WRITE)
    execution = call(*arguments, then=fill, max_temporary_bytes=1 << 20, timeout_secs=1)
    assert execution.out_of_disk and execution.failed


def test_a_program_that_waits_on_a_named_pipe_times_out(call, folders):
    os.mkfifo(folders.temporary / "pipe")
    assert call(*opening(TEMPORARY, "pipe", 0, READ), timeout_secs=0.1).timed_out
    os.close(os.open(folders.temporary / "pipe", os.O_RDWR))


def test_modes_are_read_in_both_folders_and_set_only_in_the_temporary_one(folders):
    (folders.temporary / "link").symlink_to("../workspace/old")
    inside = str(folders.workspace / "old")
    assert folders.mode("/tmp/old", True, 0o4755) == 0o755
    assert folders.mode(inside, True, 0o777) is None
    assert folders.mode("/tmp/link", True, 0o777) is None
    assert folders.mode("/tmp/../workspace/old", True, 0o777) is None
    assert folders.mode("/tmp/link", False, None) is not None
    assert folders.mode(inside, True, None) == 0o640
    assert folders.mode(f"{folders.workspace}/..", False, None) is None
    assert folders.mode("/tmp", True, 0) == folders.temporary.stat().st_mode & 0o7777 != 0
