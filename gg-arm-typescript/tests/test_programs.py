import os
import signal
import threading
import time

import pytest

import gg_core
from gg_arm_typescript import daemon

# Each of the 3,000 aliases makes tsc build a union of 90,000 members.
SLOW_TO_CHECK = "type D = 0|1|2|3|4|5|6|7|8|9;\n" + "".join(
    f"type T{n} = `{n}-${{Exclude<D, 0>}}${{D}}${{D}}${{D}}${{D}}`;\n" for n in range(3000)
)


def test_a_type_error_runs_nothing_and_reads_as_tsc_prints_it(play):
    turn, read = play(
        'gg.views.openText("early", "");\n'
        "const xs: { a: string[] } = { a: [1] } as { a: number[] };"
    )
    assert turn.error_type == "compile_error"
    assert list(read) == ["Compiler error"]
    assert read["Compiler error"].splitlines()[:2] == [
        "program.ts(3,7): error TS2322: "
        "Type '{ a: number[]; }' is not assignable to type '{ a: string[]; }'.",
        "  Types of property 'a' are incompatible.",
    ]


def test_many_errors_are_counted(play):
    _, read = play("nope;\n" * 30)
    lines = read["Compiler error"].splitlines()
    assert lines[19].startswith("program.ts(21,1)")
    assert lines[20:] == ["… and 10 more errors"]


def test_a_program_leaves_nothing_in_the_compiler(play):
    turn, _ = play('declare global { var left: number; }\ndeclare module "gg" { const x: 1; }')
    assert turn.error_type is None
    _, read = play("left; gg.x;")
    assert "TS2304" in read["Compiler error"] and "TS2339" in read["Compiler error"]


def test_the_compiler_sees_no_file_of_the_machine(play, workspace):
    (workspace / "secret.ts").write_text("export const secret = 1;")
    _, read = play(f'import {{ secret }} from "{workspace}/secret";\nsecret;')
    assert "TS2307: Cannot find module" in read["Compiler error"]


def test_frames_name_the_lines_that_the_model_wrote(play):
    turn, read = play(
        "interface Row {\n  cells?: string[];\n}\n"
        'const first = (row: Row): string => /* 😀 */ "é😀" + row.cells!.length;\n'
        "first(\n  {},\n);"
    )
    assert turn.error_type == "program_throw"
    assert read["Runtime error"].splitlines() == [
        "TypeError: cannot read property 'length' of undefined",
        "    at first (program.ts:5:65)",
        "    at <anonymous> (program.ts:6:1)",
    ]


@pytest.mark.parametrize("separator", ["\u2028", "\r"])
def test_a_rare_line_break_in_a_string_does_not_move_a_frame(play, separator):
    source = f"const text = `a{separator}b`;\nlet before = 1;\nthrow new Error(text);\nbefore++;"
    # As in its diagnostics, tsc counts the separator as the end of a line.
    assert play(source)[1]["Runtime error"].endswith("(program.ts:5:7)")


def test_an_async_main_that_is_not_awaited(play):
    main = 'async function main() {\n  await null;\n  throw new Error("late");\n}\n'
    turn, read = play(main + "main();")
    assert turn.error_type == "program_throw"
    assert read["Runtime error"] == "Error: late\n    at main (program.ts:4:9)"

    turn, read = play(
        main + "const result = main();\nawait new Promise((wake) => setTimeout(wake, 5));\n"
        'result.catch((error) => gg.views.openText("caught", error.message));'
    )
    assert (turn.error_type, read) == (None, {"View: caught": "late"})


def test_an_ending_is_not_swallowed_by_a_handler(play):
    turn, _ = play('try { gg.session.finish("a\\nb"); } catch { gg.session.finish("other"); }')
    assert (turn.outcome, turn.summary) == ("finished", "a\nb")


def test_the_default_import_that_tsc_accepts_works(new_agent):
    turn = new_agent("typescript").submit('import gg from "gg";\ngg.views.openText("a", "b");')
    assert [message.body for message in turn.messages] == ["b"]


def test_a_compiler_that_died_is_replaced(play):
    play("")
    for _, idle in daemon.POOL.idle:
        os.kill(idle.process.pid, signal.SIGKILL)
        idle.process.wait()
    assert play('gg.views.openText("a", "b");')[1] == {"View: a": "b"}


def test_a_compiler_that_hangs_is_ggs_fault(play, monkeypatch):
    play("")
    monkeypatch.setattr(daemon.POOL, "timeout", 0.2)
    with pytest.raises(gg_core.InternalError, match="ran out of time"):
        play(SLOW_TO_CHECK)


def test_stopping_a_run_stops_the_compiler(new_agent):
    agent = new_agent("typescript")
    agent.submit("")
    threading.Timer(0.2, agent.run.stop.set, ["interrupted"]).start()
    started = time.monotonic()
    with pytest.raises(gg_core.StoppedError):
        agent.submit(SLOW_TO_CHECK)
    assert time.monotonic() - started < daemon.POOL.timeout / 2


@pytest.mark.parametrize("written", ["e", '"Failed:", e', 'e, "at last"', "e.stack"])
def test_an_error_written_before_an_exit_has_its_source_lines(play, written):
    turn, read = play(
        "interface Erased {\n}\n"
        'async function main() { gg.files.readFile("gone"); }\n'
        f"main().catch((e) => {{ console.error({written}); process.exit(1); }});"
    )
    assert turn.error_type == "program_throw"
    assert "\n    at main (program.ts:4:34)\n" in "\n" + read["Runtime error"]
    assert ".js" not in read["Runtime error"]
