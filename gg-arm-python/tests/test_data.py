"""Temporary files, databases, thread pools, notices and timeouts in Python programs."""

import contextlib
import shutil
import sqlite3
import time

import pytest

from gg_core import Caller, Limits


@pytest.fixture
def printed(submit):
    def run(program):
        turn = submit(program)
        assert turn.error is None, turn.messages
        assert not [each for each in notices(turn) if "no new view" not in each]
        return turn.logs.strip()

    return run


@pytest.fixture
def submit(new_agent):
    return new_agent().submit


def notices(turn):
    return [message.body for message in turn.messages if message.heading == "Notice"]


def test_a_file_that_was_never_closed_is_whole_in_the_next_program(printed):
    printed(
        "import gzip, json\ndef keep(): ...\n"
        "plain, packed = open('/tmp/a', 'w'), gzip.open('/tmp/b', 'wt')\n"
        "json.held = open('/tmp/c', 'w')\n"
        "for file in (plain, packed, json.held): file.write('kept')"
    )
    reading = "open('/tmp/a').read(), gzip.open('/tmp/b', 'rt').read(), open('/tmp/c').read()"
    assert printed(f"import gzip\nprint({reading})") == "kept kept kept"


def test_archives_and_copies_keep_modes(printed, workspace):
    (workspace / "src").mkdir()
    (workspace / "src/run.sh").write_text("exit")
    (workspace / "src/run.sh").chmod(0o750)
    (workspace / "plain").touch()
    program = """
import os, shutil, tarfile, tempfile
os.makedirs('src', exist_ok=True)
with tempfile.TemporaryDirectory() as folder:
    shutil.copytree('src', f'{folder}/copy')
    with tarfile.open(shutil.make_archive(f'{folder}/a', 'gztar', f'{folder}/copy')) as archive:
        archive.extractall(f'{folder}/out')
    [entry] = os.scandir(f'{folder}/out')
    with open(entry.path) as file:
        print(*(oct(each.st_mode) for each in (entry.stat(), os.fstat(file.fileno()))))
print(os.path.exists(folder), os.access('src/run.sh', os.X_OK), os.access('plain', os.X_OK))
"""
    assert printed(program) == "0o100750 0o100750\nFalse True False"


def test_a_wal_database_shows_exactly_its_committed_rows(printed, workspace, tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "live.db")) as database:
        database.executescript("""
            PRAGMA journal_mode = WAL; PRAGMA cache_size = 1; CREATE TABLE t (n, padding);
            INSERT INTO t VALUES (1, zeroblob(900000)); PRAGMA wal_checkpoint(RESTART);
            INSERT INTO t VALUES (2, zeroblob(9000)); INSERT INTO t VALUES (3, '');
        """)
        database.execute("INSERT INTO t VALUES (4, zeroblob(90000))")
        for suffix in ("", "-wal"):
            shutil.copy(tmp_path / f"live.db{suffix}", workspace / f"busy.db{suffix}")
    shutil.copy(tmp_path / "live.db", workspace / "closed.db")
    program = """
import os, sqlite3
for name in ('busy.db', 'file:closed.db?mode=ro'):
    database = sqlite3.connect(name, uri=True)
    print(*database.execute('SELECT sum(n) FROM t'), *database.execute('PRAGMA integrity_check'))
print(os.listdir('/tmp'))
"""
    assert printed(program) == "(6,) ('ok',)\n(6,) ('ok',)\n[]"


def test_a_database_in_tmp_lasts_between_programs(printed):
    opened = "import sqlite3\ndatabase = sqlite3.connect('/tmp/a.db')\n"
    printed(f"{opened}database.executescript('CREATE TABLE t (n); INSERT INTO t VALUES (1)')")
    printed(f"{opened}database.execute('INSERT INTO t VALUES (2)')")
    assert printed(f"{opened}print(*database.execute('SELECT n FROM t'))") == "(1,)"


def test_yaml(printed):
    program = "import yaml\nprint(yaml.safe_dump(yaml.safe_load('b: [1, é]'), allow_unicode=True))"
    assert printed(program) == "b:\n- 1\n- é"


def test_a_thread_pool_gives_results_failures_and_timeouts(printed):
    program = """
import asyncio, time
from concurrent.futures import ThreadPoolExecutor, as_completed
with ThreadPoolExecutor(4, initializer=print, initargs=['ready']) as pool:
    print(*pool.map(pow, [2, 3], [2, 2]))
    print(*(repr(each.exception()) for each in as_completed([pool.submit({}.pop, 1)])))
    slow = pool.submit(time.sleep, 0.05)
    try: slow.result(timeout=0.01)
    except TimeoutError: print('late', slow.result())
print(asyncio.run(asyncio.to_thread(len, 'abc')))
"""
    assert printed(program) == "ready\n4 9\nKeyError(1)\nlate None\n3"


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        ("open('out.txt', 'a')", '("out.txt") was refused'),
        ("pathlib.Path('out.txt').touch()", "gg.files.write_file"),
        ("os.chmod('a.db', 0o777)", "gg.files.write_file"),
        ("os.remove('a.db')", "gg.files.write_file"),
        ("sqlite3.connect('new.db')", "gg.files.write_file"),
        ("sqlite3.connect('a.db').execute('INSERT INTO t VALUES (1)')", "gg.files.write_file"),
        ("os.system('make')", 'process ("make"). Use `gg.shell.run`'),
        ("os.popen('make \\ud800')", '("make ?")'),
        ("socket.socket()", "network"),
        ("urllib.request.urlopen('https://127.0.0.1:9')", "network"),
    ],
)
def test_a_refusal_gets_one_notice_though_it_was_caught(submit, workspace, attempt, words):
    with contextlib.closing(sqlite3.connect(workspace / "a.db")) as database:
        database.execute("CREATE TABLE t (n)")
    turn = submit(
        "import os, pathlib, socket, sqlite3, urllib.request\n"
        f"for _ in range(2):\n  try: {attempt}\n  except (OSError, sqlite3.Error): pass"
    )
    assert turn.error is None and len([each for each in notices(turn) if words in each]) == 1


def test_a_notice_names_no_call_that_the_agent_lacks(new_agent):
    turn = new_agent(capabilities=["read-file"]).submit("open('a', 'w')")
    assert notices(turn)[0].endswith("can change only /tmp. You hold no call that does this.")


def test_an_anonymous_file_counts_towards_the_limit_of_tmp(new_agent):
    program = "import tempfile\nf = tempfile.TemporaryFile()\nwhile True: f.write(bytes(1 << 20))"
    turn = new_agent().submit(program, limits=Limits(2, max_temporary_bytes=1 << 20))
    assert turn.messages[-1].body == "The program took /tmp past its limit of 1 MiB."


def test_what_a_call_puts_in_tmp_is_not_held_against_the_program(new_agent):
    def fill(caller: Caller) -> None:
        time.sleep(0.2)
        (caller.run.temporary / "large").write_bytes(bytes(80 << 20))
        time.sleep(0.2)

    agent = new_agent(tools=[fill])
    limits = Limits(max_temporary_bytes=64 << 20)
    assert agent.submit("import gg\ngg.tools.fill()", limits=limits).error is None


def test_an_import_that_the_program_can_do_without_gets_no_notice(printed):
    printed("try: import numpy\nexcept ImportError: pass")


def test_a_failed_open_reads_as_it_does_natively(submit):
    assert "external" not in submit("open('missing')").messages[-1].body


@pytest.mark.parametrize(
    "loop",
    [
        "re.match('(a+)+$', 'a' * 60 + 'b')",
        "while True: sorted(map(str, range(1000)), key=lambda text: text[::-1])",
    ],
    ids=["in C", "allocating"],
)
def test_a_timeout_names_the_line_and_its_callers(new_agent, loop):
    program = f"import os, re\ndef work():\n    {loop}\nwork()"
    turn = new_agent(limits={"timeoutSecs": 0.3}).submit(program)
    expected = "  at work (program.py:3)\n  at <module> (program.py:4)"
    assert turn.error_type == "sandbox_timeout" and turn.messages[-1].body.endswith(expected)
