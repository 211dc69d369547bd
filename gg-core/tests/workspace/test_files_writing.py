import errno
import os
import subprocess
import sys

import pytest

from gg_core.plugins.files import writing
from gg_core.schema.failures import ApiError


@pytest.fixture
def edited(call, workspace):
    def edited(data, old, new):
        (workspace / "a.txt").write_bytes(data)
        call("files.edit_file", path="a.txt", old_string=old, new_string=new)
        return (workspace / "a.txt").read_bytes()

    return edited


def test_a_write_makes_folders_and_saves_the_exact_text(call, workspace):
    call("files.write_file", path="new/deep/a.txt", contents="é\r\nb\n")
    assert (workspace / "new/deep/a.txt").read_bytes() == "é\r\nb\n".encode()
    (workspace / "usual").touch()
    assert (workspace / "new/deep/a.txt").stat().st_mode == (workspace / "usual").stat().st_mode


@pytest.mark.parametrize("mode", [0o755, 0o600])
def test_a_change_keeps_the_mode_and_the_link_to_the_file(call, workspace, mode):
    (workspace / "run").touch(mode)
    (workspace / "link").symlink_to("run")
    call("files.write_file", path="link", contents="one")
    call("files.edit_file", path="link", old_string="one", new_string="two")
    assert (workspace / "run").read_text() == "two"
    assert (workspace / "run").stat().st_mode & 0o777 == mode
    assert (workspace / "link").is_symlink()


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(call, workspace, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (workspace / "a.txt").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ApiError, match=r'io-error: "a.txt" failed: No space left'):
        call("files.write_file", path="a.txt", contents="new")
    assert {path.name: path.read_text() for path in workspace.iterdir()} == {"a.txt": "old"}


def test_a_write_does_not_reach_a_hard_link_outside(call, workspace, tmp_path):
    (tmp_path / "stored").write_text("old")
    os.link(tmp_path / "stored", workspace / "a.txt")
    call("files.write_file", path="a.txt", contents="new")
    assert (tmp_path / "stored").read_text() == "old"


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write any file")
def test_a_read_only_file_is_not_replaced(call, workspace):
    (workspace / "a.txt").touch(0o444)
    with pytest.raises(ApiError, match="denied"):
        call("files.write_file", path="a.txt", contents="new")


@pytest.mark.parametrize(
    ("before", "old", "new", "after"),
    [
        (b"a\r\nb\r\nc\r\nd", "b\nc", "B\nC", b"a\r\nB\r\nC\r\nd"),
        (b"a\r\nb\r\n", "a", "a\nnew", b"a\r\nnew\r\nb\r\n"),
        (b"a\r\nb", "b", "b\nnew", b"a\r\nb\r\nnew"),
        (b"a\r\nb\r\n", "\nb\n", "\n", b"a\r\n"),
        (b"a\r\nb\r\n", "a\r\nb", "A\r\nB", b"A\r\nB\r\n"),
        (b"a\r\nb\r\n", "a\r\nb", "A\nB", b"A\r\nB\r\n"),
        (b"a\r\nb\r\n", "b\r", "B\r", b"a\r\nB\r\n"),
        (b"a\nb\r\nc\nd\r\n", "a\nb\nc", "A\nB\nC", b"A\nB\r\nC\nd\r\n"),
        (b"a\rb\rc\r", "a\nb", "A\nnew\nB", b"A\rnew\rB\rc\r"),
        (b"a\rb\r\r\nc", "c", "C", b"a\rb\r\r\nC"),
        (b"a\nb", "b", r"\1 $&", b"a\n\\1 $&"),
        (b"\x81\xff a \x9d", "a", "b", b"\x81\xff b \x9d"),
        ("é".encode() + b" a \xff", "a", "b", "é".encode() + b" b \xff"),
    ],
)
def test_an_edit_keeps_every_other_byte(edited, before, old, new, after):
    assert edited(before, old, new) == after


def test_an_edit_of_utf_8_leaves_a_stray_byte_where_it_is(call, edited, workspace):
    stray = b"\xe9 two\n"
    assert edited("café one\n".encode() + stray, "café", "thé") == "thé one\n".encode() + stray
    edit = {"path": "a.txt", "old_string": "one", "new_string": "naïve"}
    with pytest.raises(ApiError, match="may be in utf-8 or in"):
        call("files.edit_file", **edit)
    call("files.edit_file", **edit, encoding="utf-8")
    assert (workspace / "a.txt").read_bytes() == "thé naïve\n".encode() + stray


@pytest.mark.parametrize(
    ("line", "old", "said"),
    [
        ("x =\xa01", "x = 1", '"\xa0" (U+00A0 no-break space) where you have " "'),
        ("\treturn x", "    return x\n", '"\\t" where you have "    "'),
        ("return x  ", "return x\nlast", '"  " where you have nothing'),
        ("say(“hello there”)", 'say("hello there")', '"“" (U+201C left double quotation mark)'),
        ("total = price * count", "total = prize * count", '"price" where you have "prize"'),
    ],
)
def test_a_missed_edit_names_the_nearest_line_and_what_differs(edited, line, old, said):
    with pytest.raises(ApiError, match="not-found") as raised:
        edited(f"first\nsecond\n{line}\nlast\n".encode(), old, "")
    assert f"starts on line 3: line 3 has {said}" in raised.value.message


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("", "cp1252"), *[("\ufeff", f"utf-{n}") for n in ("8", "16-le", "16-be")]],
)
def test_an_edit_keeps_the_encoding(edited, mark, encoding, ending):
    def saved(text):
        return (mark + text).replace("\n", ending).encode(encoding)

    assert edited(saved("café\n€1\nend\n"), "café\n€1", "thé\n“2”") == saved("thé\n“2”\nend\n")


@pytest.mark.parametrize(
    ("data", "old", "new", "error"),
    [
        (b"a\n", "b", "c", "not-found: `old_string` is not in"),
        (b"a\nb\r\na\r\nb", "a\nb", "c", "conflict: .* 2 times .* lines 1 and 3"),
        (b"aaa", "aa", "c", "conflict"),
        (b"a\n", "", "c", "invalid-argument: `old_string` is empty"),
        (b"\xff\xfea\0b", "a", "c", "invalid-argument: .* would not come back the same"),
        (b"a\0", "a", "c", "invalid-argument: .* is a binary file"),
        (b"caf\xe9", "caf", "→", 'invalid-argument: .* is in cp1252, which has no "→"'),
    ],
)
def test_a_refused_edit_changes_nothing(edited, workspace, data, old, new, error):
    with pytest.raises(ApiError, match=error):
        edited(data, old, new)
    assert (workspace / "a.txt").read_bytes() == data


def test_an_edit_of_a_huge_file_is_refused(call, workspace):
    (workspace / "a.txt").touch()
    os.truncate(workspace / "a.txt", writing.MAX_EDIT_BYTES + 1)
    with pytest.raises(ApiError, match="limit-exceeded"):
        call("files.edit_file", path="a.txt", old_string="a", new_string="b")


EDITOR = """
import sys, gg_core
with gg_core.open_run(recorded=False, language="python") as run:
    caller = run.agent().caller
    print(flush=True), input()
    for n in range(int(sys.argv[1]), 200, 2):
        caller.call("files.edit_file", path="a.txt", old_string=f"<{n}>", new_string=".")
"""


def test_two_processes_that_edit_one_file_lose_nothing(workspace):
    (workspace / "a.txt").write_text("".join(f"<{n}>\n" for n in range(200)))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": workspace, "bufsize": 0}
    editors = [subprocess.Popen([sys.executable, "-c", EDITOR, n], **pipes) for n in "01"]
    for each in editors:
        each.stdout.readline()
    for each in editors:
        each.stdin.write(b"\n")
    for each in editors:
        each.communicate()
    assert (workspace / "a.txt").read_text() == ".\n" * 200


@pytest.mark.parametrize("reader", ["files.read_file", "views.open_file"])
def test_a_write_over_anothers_change_is_a_conflict(call, workspace, reader):
    (workspace / "a.txt").write_text("one two")
    (workspace / "b.txt").write_text("other")
    call(reader, path="a.txt")
    (workspace / "a.txt").write_text("one 222")
    call("files.edit_file", path="a.txt", old_string="one", new_string="111")
    for operation, arguments in {
        "files.write_file": {"path": "a.txt", "contents": "stale"},
        "files.delete_file": {"path": "a.txt"},
        "files.move_file": {"source": "b.txt", "destination": "a.txt", "overwrite": True},
    }.items():
        with pytest.raises(ApiError, match=r"conflict: .* has changed since you last read it"):
            call(operation, **arguments)
    assert call(reader, path="a.txt")["contents"] == "111 222"
    call("files.write_file", path="a.txt", contents="fresh")


def test_the_agents_own_changes_and_a_touch_are_no_conflict(call, shell, workspace):
    call("files.write_file", path="a.txt", contents="one")
    call("files.edit_file", path="a.txt", old_string="one", new_string="two")
    (workspace / "a.txt").write_text("two")
    shell("echo three >> a.txt")
    call("files.write_file", path="a.txt", contents="four")
    (workspace / "a.txt").write_text("the user's")
    shell("echo five >> a.txt")
    with pytest.raises(ApiError, match="conflict"):
        call("files.write_file", path="a.txt", contents="six")


def test_copy_move_and_delete(call, workspace):
    (workspace / "run").write_bytes(b"\0\xff")
    (workspace / "run").chmod(0o700)
    (workspace / "link").symlink_to("run")
    call("files.copy_file", source="link", destination="new/copy")
    call("files.move_file", source="new/copy", destination="newer/moved")
    call("files.move_file", source="link", destination="alias")
    moved = workspace / "newer/moved"
    assert (moved.read_bytes(), moved.stat().st_mode & 0o777) == (b"\0\xff", 0o700)
    assert os.readlink(workspace / "alias") == "run"
    call("files.delete_file", path="alias")
    call("files.move_file", source="run", destination="run", overwrite=True)
    assert sorted(path.name for path in workspace.rglob("*")) == ["moved", "new", "newer", "run"]


@pytest.mark.parametrize("operation", ["files.copy_file", "files.move_file"])
def test_a_refused_copy_or_move_changes_nothing(call, workspace, operation):
    (workspace / "src").mkdir()
    for name in "ab":
        (workspace / name).write_text(name)
    for source, destination, error in [
        ("a", "b", 'conflict: "b" exists'),
        ("gone", "new/c", 'not-found: "gone"'),
        ("src", "c", 'invalid-argument: "src" is a folder'),
        ("a", "src", 'invalid-argument: "src" is a folder'),
        ("a", ".git/hooks/x", "denied"),
        ("a", "../c", "denied"),
    ]:
        with pytest.raises(ApiError, match=error):
            call(operation, source=source, destination=destination)
    assert sorted(os.listdir(workspace)) == ["a", "b", "src"]
    call(operation, source="a", destination="b", overwrite=True)
    assert (workspace / "b").read_text() == "a"
