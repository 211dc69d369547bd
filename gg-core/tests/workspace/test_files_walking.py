"""`files.search` and `files.tree`, and the ignore files that both obey."""

import os
import random
import re
import shutil
import subprocess

import pytest

from gg_core.plugins.files import searching
from gg_core.plugins.workspace import text, walking
from gg_core.schema.failures import ApiError


@pytest.fixture
def make(workspace):
    def make(contents):
        for name, body in contents.items():
            (workspace / name).parent.mkdir(parents=True, exist_ok=True)
            (workspace / name).write_bytes(body.encode())

    return make


@pytest.fixture
def search(call):
    return lambda query, **options: [
        (match["path"], match["line"], match["text"])
        for match in call("files.search", query=query, **options)
    ]


def test_a_match_is_a_line(make, search):
    make({"b/c.txt": "x\r\nhit hit\r\nHIT", "a.txt": "hit\n", "data": "hit\0"})
    assert search("hit$") == [("a.txt", 1, "hit"), ("b/c.txt", 2, "hit hit")]
    assert search("(?i)^hit$", path="b") == [("b/c.txt", 3, "HIT")]
    assert search("hit", path="b/c.txt") == [("b/c.txt", 2, "hit hit")]
    assert search("hit", limit=1) == [("a.txt", 1, "hit")]


@pytest.mark.parametrize("chunk", [7, 1 << 18])
@pytest.mark.parametrize(
    "query", ["ab", "^$", "^", r"a\s*b", "[^a]+$", r"a(?!\s)", r"\Ab", r"b\Z", r"a\s*+$", r"\bé"]
)
def test_it_agrees_with_matching_each_line_alone(make, search, monkeypatch, query, chunk):
    monkeypatch.setattr(text, "CHUNK_BYTES", chunk)
    chance = random.Random(1)
    lines = ["".join(chance.choices("ab é", k=chance.randrange(5))) for _ in range(200)]
    make({"a": "".join(line + chance.choice(["\n", "\r\n"]) for line in lines)})
    wanted = [("a", n, line) for n, line in enumerate(lines, 1) if re.search(query, line)]
    assert search(query) == wanted != []


@pytest.mark.parametrize("chunk", [7, 1 << 18])
def test_a_match_comes_with_the_lines_around_it(call, make, monkeypatch, chunk):
    monkeypatch.setattr(text, "CHUNK_BYTES", chunk)
    make({"a": "hit 1\r\ntwo\r\n\r\nfour\r\nhit 5\r\nhit 6"})
    found = call("files.search", query="hit", context=2)
    assert [(match["before"], match["after"]) for match in found] == [
        ([], ["two", ""]),
        (["", "four"], ["hit 6"]),
        (["four", "hit 5"], []),
    ]
    with pytest.raises(ApiError, match="invalid-argument: `context` must be 0 to 50"):
        call("files.search", query="hit", context=-1)


def test_a_long_line_is_cut_around_the_match_and_says_so(make, search):
    make({"a": "x" * 5000 + "hit" + "y" * 5000})
    assert search("hit")[0][2] == (
        f"(...4900 more chars) {'x' * 100}hit{'y' * 397} (4603 more chars...)"
    )


def test_too_many_matches_is_an_error_unless_a_limit_was_asked_for(make, search):
    make({"a": "hit\n" * (searching.MAX_MATCHES + 1)})
    with pytest.raises(ApiError, match=r"limit-exceeded: more than 10,000 lines"):
        search("hit")
    assert len(search("hit", limit=3)) == 3


@pytest.mark.parametrize(
    ("query", "error"),
    [
        ("f(", "invalid-argument: .* not a regular expression"),
        ("(" * 5000, "invalid-argument: .* not a regular expression"),
        ("", "invalid-argument"),
        ("a\nb", "invalid-argument: .* one line"),
        ("((a{999}){999}){999}", "limit-exceeded: the counted repeats"),
        ("(a|aa)+$", 'limit-exceeded: .* too long on one line of "a"'),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_pattern_is_refused(make, search, monkeypatch, query, error):
    monkeypatch.setattr(searching, "MAX_LINE_SECS", 0.05)
    make({"a": "a" * 100 + "!"})
    with pytest.raises(ApiError, match=error):
        search(query)


def test_a_search_that_takes_too_long_says_so(search, monkeypatch):
    monkeypatch.setattr(searching, "MAX_SEARCH_SECS", -1)
    with pytest.raises(ApiError, match="limit-exceeded: the search took"):
        search("hit")


def test_nested_ignore_files_and_repositories(make, search):
    rules = {".gitignore": "\ufeff*.log\r\nbuild/\r\n", "a/.gitignore": "!keep.log\n/local\n"}
    make(rules | {".ignore": "big\n", ".git/info/exclude": "mine\n", "repo/.git": ""})
    shown = ["a/keep.log", "a/b/local", "repo/src/x.log"]
    hidden = ["x.log", "a/x.log", "a/local", "a/build/x.log", "big", "mine", ".git/config"]
    make(dict.fromkeys(shown + hidden, "hit"))
    assert [match[0] for match in search("hit")] == shown
    assert [match[0] for match in search("hit", path="a")] == shown[:2]
    assert [match[0] for match in search("hit", path="repo/src")] == shown[2:]
    assert [match[0] for match in search("hit", path="a/build")] == ["a/build/x.log"]
    assert [match[0] for match in search("hit", path="x.log")] == ["x.log"]


@pytest.mark.skipif(not shutil.which("git"), reason="git is the reference")
def test_ignore_rules_agree_with_git(workspace, make):
    chance = random.Random(2)
    folders, names = ["a", "b", "a.x"], ["c", "c.x", "1", "*", "#c", "!c", "c ", "[c"]
    globs = [*folders, *names[:-1], "**", "*", "*.x", "?", "[a-c]", "[^a]", "[[:digit:]]", "a*"]
    globs += [r"\*", r"\#c", r"\!c", r"c\ ", r"\[c"]

    def rule():
        start, end = chance.choice(["", "", "/", "!", "!/"]), chance.choice(["", "", "/", "  "])
        return start + "/".join(chance.choices(globs, k=chance.choice([1, 1, 2, 3]))) + end

    for case in range(150):
        for _ in range(12):
            parts = [*chance.choices(folders, k=chance.randrange(3)), chance.choice(names)]
            make({f"{case}/{'/'.join(parts)}": ""})
        for folder in (f"{case}", f"{case}/a"):
            make({f"{folder}/.gitignore": "\n".join(rule() for _ in range(5))})
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    script = "git init -q && git ls-files -z --others --exclude-standard"
    listed = subprocess.check_output(script, shell=True, cwd=workspace, env=env, text=True)
    listings = walking.walk(walking.Folder(workspace))
    found = {"/".join((*each.folder.parts, file.name)) for each in listings for file in each.files}
    assert found == set(listed.split("\0")[:-1])


def test_links_and_pipes_hang_nothing_and_lead_nowhere(call, workspace, tmp_path, make, search):
    make({"src/a": "hit"})
    (tmp_path / "rules").write_text("src\n#hit")
    (workspace / ".ignore").symlink_to(tmp_path / "rules")
    (workspace / "src/up").symlink_to("..")
    (workspace / "loop").symlink_to("loop")
    os.mkfifo(workspace / ".gitignore")
    assert search("hit") == [("src/a", 1, "hit")]
    assert call("files.tree", depth=10).split("\n") == [
        *["./", "  src/", "    a", "    up@"],
        *["  .gitignore|", "  .ignore@", "  loop@"],
    ]


def test_a_tree_stops_at_its_depth_and_counts_what_is_ignored(call, make):
    make({".gitignore": "out\n", "out/a": "", "src/deep/a": "", "src/two\nlines": ""})
    assert call("files.tree").split("\n") == [
        *["./", "  src/", "    deep/", r'    "two\nlines"', "  .gitignore"],
        "… ignore files hide 1 more name",
    ]
    assert call("files.tree", path="src/deep", depth=1) == "src/deep/\n  a"
    for depth in (0, 11):
        with pytest.raises(ApiError, match="invalid-argument: `depth` must be 1 to 10"):
            call("files.tree", depth=depth)


def test_a_large_tree_keeps_the_top_fits_a_view_and_counts_the_rest(call, make):
    make({f"d{a:02}/{'é' * 100}{b}": "" for a in range(12) for b in range(60)} | {"README": ""})
    tree = call("files.tree", depth=10)
    assert len(tree.encode()) < 32 << 10
    assert "    … 10 more files\n  d01/\n" in tree
    assert tree.endswith("  d11/ …\n  README\n… 9 more folders, marked …, did not fit")


@pytest.mark.skipif(os.geteuid() == 0, reason="root may read any folder")
def test_a_closed_folder_stops_nothing(call, workspace, make, search):
    make({"open": "hit"})
    (workspace / "closed").mkdir(0)
    assert search("hit") == [("open", 1, "hit")]
    assert "closed/\n    … cannot be read" in call("files.tree")
    with pytest.raises(ApiError, match="denied"):
        search("hit", path="closed")
