"""`gg run` in a pipe or a script."""

import json

import pytest

import gg_core

FINISH = "import gg\ngg.session.finish('The answer.')"


@pytest.fixture
def run(gg, write):
    def start(*arguments, programs=(FINISH,), **options):
        folder = write("replies", {f"{n}.py": program for n, program in enumerate(programs)})
        return gg("run", *arguments, "--script", folder, **options)

    return start


def shown():
    """The messages that the last run put in its window, by heading."""
    events = gg_core.read_record(gg_core.find_record("last"))
    changes = (change for event in events for change in getattr(event, "window", ()))
    return {change.message.heading: change.message for change in changes if change.message}


@pytest.mark.parametrize(
    "saved", ["Größe\nmessen".encode(), "Größe\r\nmessen\r\n".encode("utf-16")]
)
def test_the_task_comes_from_standard_input_and_quiet_prints_only_the_answer(run, saved):
    done = run("-", "--quiet", input=saved, text=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"The answer.\n", b"")
    assert shown()["Task"].body == "Größe\nmessen"


def test_attachments_are_shown_or_saved_where_a_program_can_read_them(run, workspace, picture):
    (workspace / "big.log").write_text("x" * 70_000)
    program = (
        "import gg, glob\ngg.session.finish(str(len(open(glob.glob('/tmp/*.log')[0]).read())))"
    )
    attach = ("--attach", "-", "--attach", "dot.png", "--attach", "big.log")
    assert run("Look.", *attach, "-q", programs=[program], input="piped").stdout == "70000\n"
    messages = shown()
    assert messages["Attached: standard input"].body == "piped"
    assert messages["Attached: dot.png"].picture.media_type == "image/png"
    assert "/tmp/attached-" in messages["Attached: big.log"].body


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-"], "the task is empty"),
        (["-", "--attach", "-"], "only once"),
        (["Go.", "--attach", "absent"], "cannot attach absent"),
        (["Go.", "--check", " "], "check: is empty"),
        (["Go.", "--output-schema", "absent.json"], "absent.json"),
    ],
)
def test_bad_input_is_refused_with_its_cause(run, arguments, cause):
    done = run(*arguments, input="")
    assert done.returncode == 2 and cause in done.stderr


def test_piped_input_that_is_not_used_gets_one_line(run):
    assert run("Go.", "-q", input="a log").stderr.count("standard input was not read") == 1
    assert run("Go.", "-q", input="").stderr == ""


def test_a_failed_check_goes_back_to_the_model(run, workspace):
    mend = "import gg\ngg.session.finish('Mended.')\ngg.files.write_file('ready', '')"
    done = run("Go.", "--json", "--check", "ls ready", programs=[FINISH, mend])
    first, second = map(json.loads, done.stdout.splitlines())
    assert (first["outcome"], second["outcome"], done.returncode) == ("progressed", "finished", 0)
    [notice] = first["messages"]
    assert "exited with 2" in notice["body"] and "No such file" in notice["body"]


def test_the_check_is_confined(run, tmp_path):
    (tmp_path / "outside").touch()
    assert run("Go.", "-q", "--check", f"test ! -e {tmp_path}/outside").returncode == 0


def test_an_output_schema_types_and_checks_the_result(run, write):
    properties = {"lineCount": {"type": "integer", "minimum": 1}}
    schema = {"type": "object", "properties": properties, "required": ["lineCount"]}
    write("workspace", {"out.json": json.dumps(schema)})
    write("config", {"gg/config.toml": ""})  # The option's path is not relative to this file.
    programs = [
        f"import gg\ngg.session.finish('s', gg.session.Output(line_count={n}))" for n in (0, 2)
    ]
    done = run("Count.", "-q", "--output-schema", "out.json", programs=programs)
    assert json.loads(done.stdout) == {"lineCount": 2}
    assert "output.lineCount: 0 is less than the minimum of 1" in shown()["Runtime error"].body


def test_with_no_terminal_bare_gg_prints_its_help(gg):
    done = gg()
    assert "Usage:" in done.stdout + done.stderr
    assert "needs a terminal" in gg("--language", "python").stderr


@pytest.mark.parametrize("name", ["schema", "/dev/stdin"])
def test_an_output_schema_is_json_under_any_name_or_in_a_pipe(run, workspace, name):
    (workspace / "schema").write_text(schema := '{"type": "integer"}', "utf-16")
    programs = ["import gg\ngg.session.finish('s', 7)"]
    piped = "" if name == "schema" else schema
    done = run("Count.", "-q", "--output-schema", name, programs=programs, input=piped)
    assert (done.stdout, done.stderr) == ("7\n", "")


@pytest.mark.parametrize(("text", "cause"), [("", "it is empty"), ("type: object", "line 1")])
def test_a_bad_output_schema_is_refused_by_that_name(run, text, cause):
    done = run("Count.", "--output-schema", "/dev/stdin", input=text)
    assert done.returncode == 2 and cause in done.stderr
    assert "cannot read the output schema /dev/stdin as JSON" in done.stderr


def test_a_turns_diff_names_an_empty_file(run):
    program = "import gg\ngg.files.write_file('empty', '')\ngg.files.write_file('full', 'a\\n')"
    printed = run("Go.", programs=[program, FINISH]).stdout
    assert "diff --git a/empty b/empty\nnew file mode 100644\n" in printed
    assert "diff --git a/full" not in printed and "+++ b/full\n" in printed
