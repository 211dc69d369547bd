import base64
import re
import stat

import pytest
from bs4 import BeautifulSoup

import gg_core
from gg_core import LaunchError, Message, Reply, Submission
from gg_lab.report import write_report
from gg_lab.report.highlighting import highlighted

PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk"
    "+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
FINISH = "gg.session.finish('Done.')"


@pytest.fixture
def page(tmp_path):
    return lambda run: BeautifulSoup(
        write_report(run, tmp_path / "p.html").read_text(), "html.parser"
    )


def texts(element, selector):
    return [" ".join(each.text.split()) for each in element.select(selector)]


def test_the_page_holds_exactly_what_the_model_read(play, page, workspace):
    (workspace / "a.txt").write_text("\n  <b>one</b> &amp;\ttwo\n")
    (workspace / "dot.png").write_bytes(base64.b64decode(PIXEL))
    record, model = play(
        "gg.views.open_file('a.txt')\ngg.views.open_file('dot.png')",
        "print('unseen')\ngg.views.open_text('t', '\\n\\nx')\n1 / 0",
        FINISH,
    )
    shown = page(record)
    read = [(m.summary.text, m.pre.text.removeprefix("\n")) for m in shown.select(".read")]
    assert read == [(m.heading, m.body) for m in model.requests[-1] if isinstance(m, Message)]
    assert shown.select_one("details.step > pre").text == "\n" + model.system
    assert shown.img["src"] == f"data:image/png;base64,{PIXEL}"
    assert texts(shown, ".message:not(.read)") == ["Printed (not shown to the model) unseen"]


def test_failing_lines_refusals_and_totals(play, page):
    many = "for _ in range(20): gg.files.list_dir()"
    two = (
        Submission("a", f"import gg\n{many}\ngg.files.read_file('../x')"),
        Submission("b", "print(2)"),
    )
    record, _ = play("x = '''a\nb'''\nraise ValueError", Reply("Next.", two), "def (", FINISH)
    shown = page(record)
    assert texts(shown, ".failing") == ["raise ValueError", "gg.files.read_file('../x')", "def ("]
    assert texts(shown, ".turn header .badge") == [
        *("program_throw", "program_api_error", "compile_error", "finished")
    ]
    second = shown.select(".turn")[1]
    assert texts(second, "div > .call .bad")[0].startswith("files.read_file denied")
    assert len(second.select(".more .call")) == 21
    assert "Program, not run" in texts(second, "h4")
    assert texts(shown, ".tiles dd")[:4] == ["4 3 failed", "4,000 40% cached", "200", "$1.00"]
    assert len(shown.select("svg a")) == 5
    assert len(shown.select("svg .failed")) == 3
    assert all(shown.find(id=link["href"][1:]) for link in shown.select("a"))


def test_the_chart_follows_the_window_through_a_compaction(play, page):
    record, _ = play("gg.views.open_text('big', 'x' * 30000)", "gg.context.compact('So.')", FINISH)
    shown = page(record)
    turns = [e for e in gg_core.read_record(record) if isinstance(e, gg_core.Turn)]
    for turn, tip in zip(turns, texts(shown, "svg title")[1:], strict=True):
        assert " ".join(f"{band}: {tokens:,}" for band, tokens in turn.bands.items()) in tip
    heights = re.findall(r"v([\d.]+)", shown.select_one("path.TextView")["d"])
    assert [float(height) > 40 for height in heights] == [False, True, False, False]
    assert "Left the window: A reply; View: big" in shown.select(".turn")[1].text


def test_a_handed_over_program_is_shown_with_its_own_calls(play, page):
    record, _ = play(f"gg.programs.rerun({'import gg; ' + FINISH!r})")
    parts = texts(page(record).select_one(".turn"), "h4, .call summary")
    assert [part.split()[0] for part in parts[:6]] == [
        *("Program", "1", "programs.rerun", "The", "1", "session.finish")
    ]


def test_agents_form_a_tree_and_keep_their_own_turns(workspace, page):
    with gg_core.open_run(workspace, language="python") as run:
        main = run.agent()
        main.submit("print('first')")
        child = run.fork(main, "<i>child</i>")
        child.submit("print('in the child')")
        run.fork(child, "grandchild")
        main.submit("print('second')")
    shown = page(main.run.recorder.path)
    assert texts(shown, ".tree > li > ul > li > ul > li > a") == ["grandchild"]
    assert texts(shown, ".tree a") == ["main", "<i>child</i>", "grandchild"]
    assert texts(shown, "#agent-0 .turn .program") == ["print('first')", "print('second')"]
    assert texts(shown, "#agent-1 .turn .program") == ["print('in the child')"]
    assert "Inherited window" in texts(shown, "#agent-1 summary b")


def test_each_turn_shows_its_diff(play, page, workspace):
    (workspace / "a").write_text("old\n")
    record, _ = play("pass", "gg.files.write_file('a', '<b>new</b>\\n')", FINISH)
    reads, writes, _ = page(record).select(".turn")
    assert texts(reads, ".diff") == []
    assert texts(writes, ".diff summary") == ["Changed 1 file a"]
    assert texts(writes, ".diff .removed, .diff .added") == ["-old", "+<b>new</b>"]


def test_a_killed_run_and_its_resumption(play, page):
    record, _ = play("gg.files.list_dir()", "gg.files.write_file('a', 'b')", FINISH)
    data = record.read_bytes()
    record.write_bytes(data[: data.index(b'{"type":"code_execution","agent":"main","turn":2') + 30])
    shown = page(record)
    assert texts(shown, "main > header .badge, .turn header .badge") == ["incomplete"] * 2
    assert texts(shown.select(".turn")[1], ".call summary")[0].startswith("files.write_file")
    gg_core.resume(record.stem, model=gg_core.Script([f"import gg\n{FINISH}"]))
    shown = page(record)
    assert texts(shown, ".turn header .badge") == ["incomplete", "finished"]
    assert "resumed 1 time" in shown.header.text
    assert any("You were stopped during your last turn" in text for text in texts(shown, ".read"))


@pytest.mark.parametrize(
    "language", ["python", "typescript", "rust", "cpp", "java", "purescript", "unheard-of"]
)
def test_highlighting_keeps_every_character_on_its_line(language):
    source = '\n\nimport "<a>" /* x\r\n\x0c \u2028 */ \x1b\n\t"unclosed &lt;\n\nend'
    lines = [
        BeautifulSoup(f"<pre>{x}</pre>", "html.parser").text for x in highlighted(source, language)
    ]
    assert lines == [
        *("", "", 'import "<a>" /* x', "\\x0c \u2028 */ \\x1b", '\t"unclosed &lt;', "", "end")
    ]
    assert ("<span" in highlighted('x = "y"', language)[0]) == (language != "unheard-of")


def test_the_command_writes_a_private_page_and_never_a_record(play, gg, workspace):
    record, _ = play(FINISH)
    done = gg("report", "last")
    assert done.stdout == f"{record.stem}.html\n"
    assert stat.S_IMODE((workspace / f"{record.stem}.html").stat().st_mode) == 0o600
    with pytest.raises(LaunchError, match="named like a record"):
        write_report("last", record)
    with pytest.raises(LaunchError, match=r"cannot write .*No such file"):
        write_report("last", workspace / "missing/page.html")
    with pytest.raises(LaunchError, match='there is no run "nothing"'):
        write_report("nothing")
