"""What the model reads when a Python program fails."""

import pytest

RECURSIONS = {
    "plain": "def f(): f()\nf()",
    "mutual": "def f(): g()\ndef g(): f()\nf()",
    "cached": "import functools\n@functools.cache\ndef f(n): f(n + 1)\nf(0)",
    "repr": "class A:\n  def __repr__(self): return repr(self)\nrepr(A())",
    "generator": "def f(): yield from f()\nlist(f())",
    "key": "def f(x): return sorted([x], key=f)\nf(0)",
    "json": "import json\njson.loads('[' * 1_000_000)",
    "raised limit": "import sys\nsys.setrecursionlimit(10**6)\ndef f(x): list(map(f, [x]))\nf(0)",
}


@pytest.fixture
def submit(new_agent):
    return new_agent().submit


def test_a_traceback_is_pythons_own_less_the_sdks_frames(submit):
    turn = submit("import gg\ndef f():\n    gg.files.read_file('no')\nf()")
    assert turn.messages[-1].text.split("\n") == [
        "Runtime error",
        "----",
        "Traceback (most recent call last):",
        '  File "program.py", line 4, in <module>',
        "    f()",
        "    ~^^",
        '  File "program.py", line 3, in f',
        "    gg.files.read_file('no')",
        "    ~~~~~~~~~~~~~~~~~~^^^^^^",
        'gg.ApiError: `read_file` failed (not-found): "no" does not exist',
        "… and 2 more frames (external code)",
    ]


def test_the_standard_librarys_frames_stay(submit):
    text = submit("import json\njson.loads('{')").messages[-1].body
    assert "json/decoder.py" in text and "self.scan_once" in text and "external" not in text


@pytest.mark.parametrize(
    ("program", "error_type", "words"),
    [
        ("return 3", "compile_error", "'return' outside function"),
        ("x = 1\0", "compile_error", "null bytes"),
        ("x = " + "(" * 500, "compile_error", "too complex"),
        ("gg.files", "program_unknown_name", "name 'gg' is not defined"),
        ("import numpy", "program_unknown_name", "No module named 'numpy'"),
        ("import griffe", "program_unknown_name", "No module named 'griffe'"),
        ("import gg\ngg.files.readfile", "program_unknown_name", "Did you mean: 'read_file'?"),
        ("from gg import nothing", "program_unknown_name", "cannot import name 'nothing'"),
        ("None.name", "program_throw", "AttributeError"),
        ("import gg\ngg.views.open_text('a', b'')", "program_api_error", "type bytes"),
        (
            "import gg\ntry: gg.files.tree('no')\nexcept gg.ApiError: [][0]",
            "program_throw",
            "During",
        ),
        ("import sys\nsys.exit('bad')", "program_throw", "SystemExit: bad"),
        ("import os\nos._exit(300)", "program_throw", "status 300"),
        ("import os\nos.abort()", "sandbox_trap", "unreachable"),
        ("raise ValueError('\\ud800')", "program_throw", "ValueError"),
        ("raise ValueError('x' * 50_000_000)", "program_throw", "more chars...)"),
        ("x = []\nwhile True: x.append(bytes(2**20))", "sandbox_out_of_memory", "line 2"),
        ("import asyncio\nasyncio.run(asyncio.Event().wait())", "program_throw", "every task"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_each_failure_has_its_type(submit, program, error_type, words):
    turn = submit(program)
    assert turn.error_type == error_type and words in turn.messages[-1].body


def test_memory_that_runs_out_in_small_pieces(new_agent):
    agent = new_agent(limits={"maxMemoryBytes": 64 << 20})
    turn = agent.submit("x = []\nwhile True: x = [x, str(id(x))]")
    assert turn.error_type == "sandbox_out_of_memory" and "64 MiB" in turn.messages[-1].body


@pytest.mark.parametrize("name", RECURSIONS)
def test_runaway_recursion_is_a_recursion_error(submit, name):
    turn = submit(RECURSIONS[name])
    assert turn.error_type == "program_throw" and "RecursionError" in turn.messages[-1].body
    assert turn.messages[-1].body.count("\n") < 90


def test_status_0_is_success_and_keeps_the_ending(submit):
    assert submit("import gg, sys\ngg.session.finish('done')\nsys.exit(0)").outcome == "finished"


def test_standard_error_survives_a_timeout(new_agent):
    turn = new_agent(limits={"timeoutSecs": 2}).submit(
        "import sys\nsys.stderr.write('no newline')\nwhile True: pass"
    )
    assert turn.messages[-1].body == (
        "no newline\nThe program was stopped at its time limit of 2 s.\n"
        "  at <module> (program.py:3)"
    )


def test_a_diagnostic_quotes_the_program_and_not_a_file_of_its_name(submit, workspace):
    (workspace / "program.py").write_text("another file\n" * 3)
    for program in ("# \x0c \u2028\nmine = (", "# \x0c \u2028\nmine = 1 / 0"):
        text = submit(program).messages[-1].body
        assert "line 2" in text and "mine = " in text and "another" not in text


@pytest.mark.parametrize("awaited", [False, True])
def test_a_task_that_fails_unobserved_fails_the_turn(submit, awaited):
    turn = submit(f"""import asyncio
async def work():
    raise KeyError('lost')
async def main():
    global task
    task = asyncio.create_task(work())
    await asyncio.sleep(0.01)
    if {awaited}: await asyncio.gather(task, return_exceptions=True)
asyncio.run(main())""")
    assert turn.error_type == (None if awaited else "program_throw")
    assert awaited or "line 3, in work" in turn.messages[-1].body


def test_a_program_may_replace_its_streams_and_copy_an_error(submit):
    program = """import copy, gg, sys, time
class Sink:
    def write(self, text): ...
sys.stdout = Sink()
try: gg.files.read_file('no')
except gg.ApiError as error: assert copy.copy(error).code == 'not-found'
assert 0 <= time.process_time()"""
    assert submit(program).error is None
