import csv
import io
import json
import subprocess
import sys

import pytest

import gg_core
from gg_core import LaunchError, Reply
from gg_lab.query import run_query
from gg_lab.tables import Table, aligned, as_csv

FINISH = "gg.session.finish('Done.')"
LISTING = "gg.files.list_dir()\ngg.files.list_dir()\ngg.files.read_file('missing')"


def rows(sql, **options):
    return run_query(sql, **options).rows


def test_the_tables_agree_with_the_record(play):
    record, _ = play(LISTING, FINISH)
    *_, summary = gg_core.read_record(record)
    assert rows("SELECT id, status, turns, inputTokens, cost, durationMs, task FROM runs") == [
        (summary.id, "finished", 2, 2000, 0.5, summary.duration_ms, "Do it.")
    ]
    assert rows("SELECT summary.errors, summary.usage.cacheReadTokens FROM runs") == [
        ({"program_api_error": 1}, 800)
    ]
    assert rows("SELECT turn, outcome, errorType, bands.Task > 0 FROM turns ORDER BY turn") == [
        (1, "error", "program_api_error", True),
        (2, "finished", None, True),
    ]
    assert rows("SELECT operation, code FROM calls WHERE turn = 1 ORDER BY position") == [
        *[("files.list_dir", None)] * 2,
        ("files.read_file", "not-found"),
    ]
    assert rows("SELECT line, source FROM programs WHERE turn = 1") == [
        (4, f"import gg\n{LISTING}")
    ]
    assert rows("SELECT agent, parent, status FROM agents") == [("main", None, "finished")]


def test_undocumented_calls_are_reached_as_the_specification_says(play):
    play(f"gg.tasks.add_task('a')\n{LISTING}", "pass")
    counts = "summary.undocumentedCalls.operations"
    assert rows(
        f"""SELECT 'é {counts}.a.b', summary.undocumentedCalls.calls, {counts}.files.list_dir,
        runs.{counts}."files.read_file", {counts}.shell.run, {counts}['tasks.add_task'] FROM runs"""
    ) == [(f"é {counts}.a.b", 4, 2, 1, 0, 1)]
    assert rows("SELECT avg(undocumentedCalls.operations.files.list_dir) FROM turns") == [(1,)]


def test_the_index_follows_records_that_grow_or_go(play):
    sql = "SELECT status, turns, cost, (SELECT list(outcome ORDER BY turn) FROM turns) FROM runs"
    assert rows(sql) == []
    record, _ = play("pass", FINISH)
    assert rows(sql) == [("finished", 2, 0.5, ["progressed", "finished"])]
    record.write_bytes((data := record.read_bytes())[: data.rindex(b'{"type":"turn"') + 20])
    assert rows(sql) == [("incomplete", 1, 0.5, ["progressed", "incomplete"])]
    gg_core.resume(record.stem, model=gg_core.Script([]))
    gg_core.resume(record.stem, model=gg_core.Script([f"import gg\n{FINISH}"]))
    resumed = [("finished", 2, 0.5, ["progressed", "incomplete", "finished"])]
    assert rows(sql) == resumed
    for index in record.parent.glob(".gg-lab/*.duckdb"):
        index.write_bytes(b"damaged" * 1000)
    assert rows(sql) == resumed
    with pytest.raises(LaunchError, match="read-only"):
        run_query("DELETE FROM runs")
    record.unlink()
    assert rows("SELECT (SELECT count(*) FROM calls) + (SELECT count(*) FROM runs)") == [(0,)]


def test_a_damaged_record_is_named_and_the_others_count(play):
    record, _ = play(Reply("half a pair \ud83d and a NUL \0"), FINISH)
    (record.parent / "damaged.jsonl").write_text("not a record\n")
    for _ in range(2):
        warnings = []
        found = rows("SELECT text FROM turns WHERE turn = 1", warn=warnings.append)
        assert found == [("half a pair ? and a NUL \0",)]
        assert len(warnings) == 1
        assert "damaged.jsonl:1" in warnings[0]


@pytest.mark.parametrize("trials", [[1, 2], [{"repeat": "twice"}], "none"])
def test_the_results_of_something_else_beside_the_records_are_not_trials(play, trials):
    record, _ = play(FINISH)
    (record.parent.parent / "results.json").write_text(json.dumps({"trials": trials}))
    assert rows("SELECT count(*) FROM runs UNION ALL SELECT count(*) FROM trials") == [(1,), (0,)]


def test_a_resumed_runs_changes_are_those_since_its_first_start(play):
    write = "gg.files.write_file('kept', {!r})\n".format
    record, _ = play(write("1") + "gg.files.write_file('gone', '')")
    again = gg_core.Script([f"import gg\n{write('22')}gg.shell.run('rm gone')"])
    gg_core.resume(record.stem, model=again)
    assert rows("SELECT summary.changedFiles FROM runs") == [({"kept": "added"},)]


def test_values_keep_their_types_and_columns_their_places():
    table = run_query(
        "CREATE TEMP TABLE t AS SELECT 1; SELECT 1 a, 2.5 a, sum(9007199254740993) s,"
        " 'nan'::DOUBLE n, '' e, DATE '2026-01-02' d, {x: [1]} j FROM t"
    )
    assert table.columns == ("a", "a_1", "s", "n", "e", "d", "j")
    assert table.rows == [(1, 2.5, 9007199254740993, None, "", "2026-01-02", {"x": [1]})]
    assert rows("SELECT current_setting('autoinstall_known_extensions')") == [(False,)]
    assert rows("DESCRIBE calls")[0][:2] == ("run", "VARCHAR")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+2", "@SUM(1)", "\t=1", "\r=1", " \n=1", "＝1"])
def test_no_cell_of_csv_is_a_formula(text):
    output = as_csv(Table((text, "n", "plain"), [(text, -1.5, 'a,"=b"\n')]))
    assert list(csv.reader(io.StringIO(output, newline=""))) == [
        [f"'{text}", "n", "plain"],
        [f"'{text}", "-1.5", 'a,"=b"\n'],
    ]


def test_a_table_lines_up_and_shows_control_characters_as_text():
    table = Table(("name", "n"), [("漢字\x1b[2J\n", 5), ("x" * 80, 1000)])
    assert list(aligned(table, 36))[2:] == [
        "漢字\\x1b[2J\\n" + " " * 22 + "5",
        "x" * 29 + "…  1000",
    ]


def test_the_commands(play, gg):
    first, _ = play(FINISH, task="=cmd()\x1b[2J")
    second, _ = play("pass")
    listed = json.loads(gg("runs", "--format", "json").stdout)
    assert [(run["id"], run["status"], run["tokens"]) for run in listed] == [
        (second.stem, "script_ended", 1050),
        (first.stem, "finished", 1050),
    ]
    assert gg("runs").stdout.endswith("=cmd()\\x1b[2J\n")
    done = gg("query", "-", "--format", "csv", input="\ufeffSELECT min(task) t FROM runs;\r\n")
    assert done.stdout == "t\n'=cmd()\x1b[2J\n"
    done = gg("query", "-- a comment\nSELECT nothing_at_all FROM runs")
    assert (done.returncode, done.stdout) == (2, "")
    assert 'column "nothing_at_all" not found' in done.stderr


def test_asking_for_the_commands_imports_no_heavy_library():
    program = (
        "import shlex, sys, click, gg_core; before = set(sys.modules); import gg_lab.plugin as p;"
        "p.gg_register_commands(); print(*sorted(set(sys.modules) - before))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.split() == ["gg_lab", "gg_lab.commands", "gg_lab.plugin"]
