"""The `gg` command: its output, its exit status, and its refusals."""

import json
import os

import pytest

import gg_core
from gg_core.plugins import skills

SHOW = "import gg\ngg.views.open_text('rows', '3 rows')\nprint('logged')\n"
FINISH = "import gg\ngg.session.finish('done')"


def test_exec_prints_a_json_line_for_each_turn(gg, write):
    folder = write("p", {"a.py": SHOW + "1 / 0", "b.py": FINISH, "c.py": "print('never')"})
    done = gg("exec", *sorted(folder.iterdir()), "--json")
    failed, finished = map(json.loads, done.stdout.splitlines())
    assert (failed["turn"], failed["outcome"], failed["logs"]) == (1, "error", "logged\n")
    assert (failed["error"], failed["errorType"]) == ("program_fault", "program_throw")
    assert failed["messages"][0] == {"heading": "View: rows", "body": "3 rows"}
    assert failed["undocumentedCalls"] == {"calls": 1, "operations": {"views.open_text": 1}}
    assert failed["compileMs"] >= 0 and failed["durationMs"] > 0
    assert (finished["outcome"], finished["summary"], done.returncode) == ("finished", "done", 0)


def test_exec_prints_what_the_model_would_read(gg, write):
    done = gg("exec", write("p", {"a.py": b"\xef\xbb\xbf" + SHOW.encode() + b"x = (\r\n"}) / "a.py")
    assert done.stdout.startswith("Compiler error\n----\n") and "line 4" in done.stdout
    assert done.returncode == 1


def test_exec_does_not_import_what_only_a_run_needs(gg, write):
    done = gg("exec", write("p", {"a.py": SHOW}) / "a.py", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("| ")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "wasmtime" in imported
    assert not imported & {"pydantic_ai", "rich", "rattler", "mcp", "duckdb", "cattrs", "chardet"}


def test_a_models_text_stays_text_in_the_terminal(gg, write):
    hostile = "\x1b]0;title\x07\x1b[2J[bold]\x9b\u202e"
    program = f"import gg # {hostile}\nt = {hostile!r}\nprint(t)\ngg.views.open_text(t, t)\n"
    program += "gg.files.write_file(t, '')\ngg.session.finish(t)"
    script = write("script", {"1.py": program, "1.md": hostile})
    for arguments in (["run", hostile, "--script", script], ["exec", script / "1.py"]):
        done = gg(*arguments)
        assert done.returncode == 0 and "[2J[bold]" in done.stdout
        assert not set("\x1b\x07\x9b\u202e") & set(done.stdout + done.stderr)


def test_run_shows_each_turn_and_the_changed_files(gg, write):
    program = SHOW + "gg.files.write_file('new.txt', '')"
    script = write("script", {"2.py": program, "2.md": "Looking.", "10.py": FINISH})
    done = gg("run", "Go.", "--script", script)
    wanted = [
        "turn 1",
        "Looking.",
        "open_text('rows'",
        "logged",
        "View: rows",
        "turn 2",
        "+ new.txt",
    ]
    assert [done.stdout.index(text) for text in wanted] == sorted(map(done.stdout.index, wanted))
    assert done.returncode == 0
    assert gg("run", "Go.", "--script", script, "--max-turns", 1).returncode == 1
    assert gg("resume", "last", "--json").returncode == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run Go --script {p} --workspace missing", "workspace missing does not exist"),
        ("run Go --script {p} --language cobol", 'no arm "cobol"'),
        ("run Go --script missing", "is not a folder"),
        ("run Go --script {p} --config missing.toml", "no such file"),
        ("run Go --script {p} --config {p}/broken.toml", "line 1"),
        ("run Go --script {p} --timeout 0", "greater than zero"),
        ("run Go --language python", "no model is named"),
        ("run Go --language python --model anthropic:some-model", "ANTHROPIC_API_KEY"),
        ("exec {p}/big.txt", "over the limit of 1,048,576 bytes"),
        ("exec {p}/broken.toml", 'no arm takes ".toml"'),
        ("exec missing.py", "cannot read missing.py"),
        ("resume nothing-of-the-kind", "there is no run"),
        ("setup cobol", 'no arm "cobol"'),
    ],
)
def test_bad_input_gets_one_message_and_status_2(gg, write, monkeypatch, arguments, cause):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    folder = write("p", {"1.py": FINISH, "broken.toml": "[agents\n", "big.txt": "#" * (2**20 + 1)})
    done = gg(*arguments.format(p=folder).split())
    assert (done.returncode, done.stdout) == (2, "")
    assert (
        cause in done.stderr and "Traceback" not in done.stderr and done.stderr.count("gg: ") == 1
    )


def test_a_workspace_whose_path_is_not_utf_8_is_refused(workspace):
    (folder := workspace / "caf\udce9").mkdir()
    with pytest.raises(gg_core.LaunchError, match="not valid UTF-8"):
        gg_core.open_run(folder)


def test_one_refusal_lists_every_mistake_with_its_locus(workspace, write):
    text = """
        colour = "red"
        limits = { timeoutSecs = "soon", maxTurns = 0 }
        [agents.main]
        language = "cobol"
        capabilities = ["read-file", "fly"]
        operations = ["files.nope"]
        skillDir = "skills"
        openingTurn = { modules = ["nope"], tree = { depth = "2" } }
    """
    with pytest.raises(gg_core.LaunchError) as refusal:
        gg_core.open_run(workspace, config=write("c", {"gg.toml": text}) / "gg.toml")
    problems = dict(line.strip().split(": ", 1) for line in str(refusal.value).split("\n")[1:])
    assert sorted(problems) == [
        "agents.main.capabilities[1]",
        "agents.main.language",
        "agents.main.openingTurn.modules[0]",
        "agents.main.openingTurn.tree.depth",
        "agents.main.operations[0]",
        "agents.main.skillDir",
        "colour",
        "limits.maxTurns",
        "limits.timeoutSecs",
    ]
    assert "did you mean skillsDir" in problems["agents.main.skillDir"]


@pytest.mark.parametrize(
    ("config", "plugin"),
    [
        ({"mcpServers": {}}, "gg-mcp"),
        ({"agents": {"main": {"capabilities": ["subagents"]}}}, "gg-teams"),
        ({"agents": {"main": {"operations": ["board.list_issues"]}}}, "gg-teams"),
    ],
)
def test_a_configuration_that_needs_a_missing_plugin_names_it(workspace, config, plugin):
    with pytest.raises(gg_core.LaunchError, match=f"needs the plugin {plugin}"):
        gg_core.open_run(workspace, config=config, plugins=gg_core.Plugins(installed=False))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("gg.toml", '[agents.main]\r\nskillsDir = "é"\r\ninstructions = """a\r\nb"""\r\n'),
        ("gg.json", '{"agents":\r\n{"main": {"skillsDir": "é", "instructions": "a\\nb"}}}'),
    ],
)
def test_paths_are_relative_to_the_file_however_it_was_saved(
    workspace, write, name, text, encoding
):
    folder = write("c", {name: text.encode(encoding), "é/s.md": ""})
    with gg_core.open_run(workspace, config=folder / name) as run:
        config = run.context.config
    main = config.agents["main"]
    assert (config.path(skills.FOLDER.of(main)), main.instructions) == (folder / "é", "a\nb")


def test_the_users_configuration_counts_and_the_workspaces_does_not(gg, write, workspace):
    program = write("p", {"a.py": "import gg\ngg.files.tree()"}) / "a.py"
    nothing = "[agents.main]\ncapabilities = []"
    write("workspace", dict.fromkeys(["gg.toml", "config.toml", ".config/gg/config.toml"], nothing))
    assert gg("exec", program).returncode == 0
    write("config", {"gg/config.toml": nothing})
    assert "unavailable" in gg("exec", program).stdout


@pytest.mark.parametrize("variable", ["GG_CACHE_DIR", "GG_STATE_DIR", "XDG_CONFIG_HOME"])
def test_a_workspace_that_holds_ggs_own_folders_is_refused(gg, write, workspace, variable):
    done = gg("exec", write("p", {"a.py": ""}) / "a.py", env={variable: str(workspace / "inner")})
    assert done.returncode == 2 and "overlaps gg's" in done.stderr
    assert os.listdir(workspace) == []


def test_a_flags_model_does_not_inherit_the_configured_address_or_key(workspace):
    profile = {"model": "m", "baseUrl": "http://127.0.0.1:1", "apiKeyEnv": "LOCAL"}
    with gg_core.open_run(workspace, config={"agents": {"main": profile}}, model="openai:x") as run:
        main = run.context.config.agents["main"]
    assert (main.base_url, main.api_key_env) == (None, None)


def test_a_flags_address_does_not_inherit_the_configured_key(workspace):
    config = {"agents": {"main": {"model": "m", "baseUrl": "http://127.0.0.1:1", "apiKeyEnv": "K"}}}
    with gg_core.open_run(workspace, config=config, base_url="http://127.0.0.1:2") as run:
        assert run.context.config.agents["main"].api_key_env is None


def test_docs_shows_the_pages_that_the_model_reads(gg, play):
    [page, *_] = play("gg.views.open_docs_view('read_file')").messages
    assert gg("docs", "read_file", "--language", "python").stdout.strip() == page.text
    assert "gg.files.edit_file —" in gg("docs", "replace", "text").stdout


def test_arms_and_setup(gg):
    assert gg("setup", "python").stdout == "python is ready\n"
    assert ["python", ".py", "ready"] in [
        line.split()[:3] for line in gg("arms").stdout.splitlines()
    ]


def test_the_cache_is_listed_and_cleared(gg, tmp_path, monkeypatch):
    monkeypatch.setenv("GG_CACHE_DIR", str(tmp_path / "cache"))
    for name in ("one", "two"):
        gg_core.arm.cached(name, "key", lambda folder: (folder / "file").write_bytes(bytes(10**6)))
    assert "1.0 MB  one-key" in gg("cache", "list").stdout
    gg("cache", "clear", "one")
    assert [line.split()[-1] for line in gg("cache").stdout.splitlines()][:-1] == ["two-key"]


def test_a_terminal_that_has_only_ascii(gg, write):
    script = write("script", {"1.py": "import gg\ngg.session.finish('é')"})
    done = gg("run", "Go.", "--script", script, env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0 and "\\xe9" in done.stdout
