"""What a Python program can and cannot reach."""

import contextlib
import os
import socket
import sqlite3

import pytest


@pytest.fixture
def printed(new_agent):
    def run(program, **profile):
        turn = new_agent(**profile).submit(program)
        if not turn.error:
            return turn.logs.strip()
        return [line for line in turn.messages[-1].body.split("\n") if line[:1] != "…"][-1]

    return run


def test_it_has_no_variables(printed):
    assert printed("import os\nprint(dict(os.environ))") == "{}"


def test_it_has_no_network(printed):
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = f"import socket\nsocket.create_connection({server.getsockname()})"
        assert "Error" in printed(connect) or "gaierror" in printed(connect)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_the_workspace_is_its_read_only_current_folder(printed, workspace):
    (workspace / "a.txt").write_text("text")
    (workspace / "helper.py").write_text("X = 4")
    program = f"import helper, os\nprint(os.getcwd(), open('{workspace}/a.txt').read(), helper.X)"
    assert printed(program) == f"{workspace} text 4"
    for change in ("open('a.txt', 'w')", "open('b', 'x')", "os.remove('a.txt')", "os.mkdir('d')"):
        assert printed(f"import os\n{change}").startswith("PermissionError")
    assert sorted(os.listdir(workspace)) == ["a.txt", "helper.py"]


def test_a_name_that_is_not_utf_8_breaks_no_import_and_empties_no_listing(printed, workspace):
    (workspace / os.fsdecode(b"caf\xe9.txt")).touch()
    (workspace / "helper.py").write_text("X = 4")
    assert printed("import shutil, mimetypes, helper\nprint(helper.X)") == "4"
    assert printed("import numpy").startswith("ModuleNotFoundError")
    for listing in ("glob.glob('*')", "list(os.walk('.'))", "list(pathlib.Path().glob('*.py'))"):
        assert "is not UTF-8" in printed(f"import glob, os, pathlib\nprint({listing})")


def test_sqlite_reads_the_workspace_and_sorts_more_than_its_cache_holds(printed, workspace):
    with contextlib.closing(sqlite3.connect(workspace / "a b?.db")) as database:
        database.executescript("CREATE TABLE t (n); INSERT INTO t VALUES (7)")
    for opened in (
        "'a b?.db'",
        "pathlib.Path('a b?.db').absolute(), autocommit=False",
        "'file:a%20b%3F.db?mode=ro', uri=True",
    ):
        query = f"sqlite3.connect({opened}).execute('SELECT n FROM t').fetchall()"
        assert printed(f"import pathlib, sqlite3\nprint({query})") == "[(7,)]"
    assert "readonly" in printed(
        "import sqlite3\nsqlite3.connect('a b?.db').execute('DROP TABLE t')"
    )
    grouping = """import sqlite3
database = sqlite3.connect(':memory:')
database.execute('CREATE TABLE t (a)')
database.executemany('INSERT INTO t VALUES (?)', ((f'{-n:60}',) for n in range(60000)))
print(len(database.execute('SELECT a, count(*) FROM t GROUP BY a').fetchall()))"""
    assert printed(grouping) == "60000"


def test_a_documented_default_is_left_to_the_tool(printed):
    def page(size: int = "all") -> str:
        return str(size)

    assert printed("import gg\nprint(gg.tools.page(), gg.tools.page(2))", tools=[page]) == "all 2"


def test_nothing_outside_the_workspace_is_visible(printed, workspace, tmp_path):
    (tmp_path / "secret").write_text("secret")
    (workspace / "link").symlink_to(tmp_path / "secret")
    for path in ("../secret", "link", tmp_path / "secret"):
        assert "Error" in printed(f"print(open('{path}').read())")


def test_the_workspace_is_hidden_from_an_agent_that_cannot_read_files(printed, workspace):
    (workspace / "a.txt").write_text("text")
    held = {"capabilities": ["read-file"], "operations": ["files.tree"]}
    assert printed("open('a.txt')", **held).startswith("FileNotFoundError")


def test_a_named_pipe_hangs_nothing(new_agent, workspace):
    os.mkfifo(workspace / "pipe")
    agent = new_agent(limits={"timeoutSecs": 2})
    assert agent.submit("open('pipe').read()").error_type == "sandbox_timeout"
    assert agent.submit("print(1)").logs == "1\n"
    os.close(os.open(workspace / "pipe", os.O_WRONLY | os.O_NONBLOCK))


def test_each_program_is_fresh_even_in_a_store_that_was_started_early(new_agent):
    agent = new_agent()
    program = (
        "import json, random, uuid\nprint(random.random(), uuid.uuid4(), json.__dict__.get('x'))"
    )
    lines = [agent.submit(f"{program}\njson.x = 1").logs.split() for _ in range(5)]
    assert [len(set(column)) for column in zip(*lines, strict=True)] == [5, 5, 1]


def test_time_zones(printed):
    program = "import datetime as d, zoneinfo as z\n"
    program += "print(d.datetime(2020, 7, 1, tzinfo=z.ZoneInfo('Europe/Paris')).utcoffset())"
    assert printed(program) == "2:00:00"


def test_results_are_dataclasses_and_every_form_of_import_works(printed, workspace):
    (workspace / "a").write_text("x")
    program = """
import copy, dataclasses, pathlib
import gg.docs
from gg import views
from gg.files import *
read = read_file(pathlib.Path("a"))
match read:
    case FileRead(kind="text", contents=text): print(text, end=" ")
print(dataclasses.asdict(read)["size_bytes"], copy.deepcopy(read) == read, views is gg.views)
"""
    assert printed(program) == "x 1 True True"


def test_a_flood_of_output_is_bounded(new_agent):
    logs = new_agent().submit("for _ in range(300): print('x' * 100_000)\nprint('end')").logs
    assert len(logs) < 70_000 and logs.endswith("end\n") and "more bytes dropped" in logs


def test_a_huge_message_gets_a_clear_error(new_agent):
    turn = new_agent().submit("import gg\ngg.files.write_file('a', 'x' * 40_000_000)")
    assert "(limit-exceeded)" in turn.messages[-1].body


@pytest.mark.parametrize("module", ["copy", "dataclasses"])
def test_a_record_can_be_copied_with_a_change(printed, module):
    program = f"import gg, {module}\nhit = gg.context.ArchiveHit('a', excerpt='t')\n"
    program += f"print({module}.replace(hit, heading='b'), hit.__dataclass_params__.frozen)"
    assert printed(program) == "ArchiveHit(heading='b', excerpt='t') False"
