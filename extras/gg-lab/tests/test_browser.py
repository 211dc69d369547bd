"""Both pages in headless Chromium, with markup in every text that a model or a file supplies."""

import os
import shutil
import subprocess

import pytest
from bs4 import BeautifulSoup

from gg_core import Reply, Submission
from gg_lab.report import write_report
from gg_lab.study import run_study

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
MARKUP = "\"'></pre></title></style><img src=/image><script>document.title='ran'</script>"
FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--window-size=1280,800",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
)

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")


@pytest.fixture
def browse(serve, tmp_path):
    def open_page(path):
        asked = []

        def answer(where, _body):
            asked.append(where)
            return 200, "text/html", path.read_bytes()

        picture, profile = tmp_path / "page.png", tmp_path / "profile"
        options = (f"--user-data-dir={profile}", f"--screenshot={picture}", "--dump-dom")
        done = subprocess.run(
            [CHROMIUM, *FLAGS, *options, "--enable-logging=stderr", f"{serve(answer)}/page"],
            capture_output=True,
            text=True,
            timeout=180,
            check=True,
        )
        page = BeautifulSoup(done.stdout, "html.parser")
        assert asked == ["/page"]
        # A request that the page's policy stopped would be reported on the console.
        assert "CONSOLE" not in done.stderr
        assert not page.select("script, img, iframe")
        assert picture.stat().st_size > 20_000, "a blank page takes about 5,000 bytes"
        return page

    return open_page


def test_the_report(play, browse, tmp_path):
    name = MARKUP.replace("/", "")
    program = f"""\
import gg  # {MARKUP}
text = {MARKUP!r}
print(text)
gg.files.write_file({name!r}, text)
gg.views.open_file({name!r})
gg.views.open_text(text, "\\n" + text + "\\x1b\\u202e")
gg.files.read_file(text)
"""
    record, _ = play(
        Reply(MARKUP, (Submission(MARKUP, program),)), f"gg.session.finish({MARKUP!r})", task=MARKUP
    )
    page = browse(write_report(record, tmp_path / "report.html"))
    assert page.title.text == f"gg run {record.stem}"
    assert page.h1.text == MARKUP
    turn = page.select_one(".turn")
    assert [line.text for line in turn.select(".program > span")] == program.splitlines()
    assert turn.select_one(".failing").text == "gg.files.read_file(text)"
    assert turn.select(".read pre")[1].text == f"\n{MARKUP}\\x1b\\u202e"
    assert len(page.select("svg")) == 4


def test_the_studys_page(study, browse, tmp_path):
    wrong = [f"gg.files.write_file('answer.txt', {MARKUP!r})"]
    file = study(f"title = '''{MARKUP}'''", wrong=wrong)
    file.write_text(file.read_text().replace("models.wrong", 'models."<img src=/model>"'))
    conclusion = run_study(file, tmp_path / "out")
    page = browse(conclusion.page)
    assert page.title.text == f"gg study: {MARKUP}"
    assert page.select_one(".trial pre").text == MARKUP
    assert "compare no language and no model" in page.select_one(".notice").text
    row = [" ".join(cell.text.split()) for cell in page.select("#comparison tbody :is(th, td)")]
    assert row[:4] == ["python <img src=/model> scripted", "0% 0/1", "", "0% to 79%"]
    assert row[4:8] == ["–", "–", "–", "1.0"]
    assert (conclusion.folder / page.select_one("a.mark")["href"]).is_file()
