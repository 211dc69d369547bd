"""Ordinary programs print the same under gg as under `kotlinc` and `java`."""

from pathlib import Path

import pytest
from native_jvm import gson, run_java

from gg_arm_kotlin.toolchain import fetch_kotlin

# Each is in a package of its own name, so that one run of kotlinc can compile them all.
PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.kt"))


@pytest.fixture(scope="module")
def class_path(tmp_path_factory):
    """The programs as kotlinc compiles them, and the libraries that they use."""
    classes = tmp_path_factory.mktemp("classes")
    libraries = f"{fetch_kotlin() / 'kotlin-stdlib.jar'}:{gson()}"
    options = ["-no-stdlib", "-no-reflect", "-classpath", libraries, "-d", classes]
    run_java(
        fetch_kotlin() / "*", "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", *options, *PROGRAMS
    )
    return f"{classes}:{libraries}"


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.stem)
def test_prints_what_the_jvm_prints(program, agent, class_path, workspace):
    (workspace / "notes").mkdir()
    (workspace / "notes" / "today.txt").write_bytes("première ligne\r\nsecond\n".encode())
    main_class = f"{program.stem}.{program.stem.capitalize()}Kt"

    turn = agent.submit(program.read_text("utf-8"))

    assert turn.error_type is None, turn.messages[-1].body
    assert turn.logs
    assert turn.logs.split("\n") == run_java(class_path, main_class, folder=workspace).split("\n")
