import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from gg_core.plugins.changes import Change, changes, snapshot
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
        (b"a\rb\r\r\nc", "c", "C", b"a\rb\r\r\nC"),
        (b"a\nb", "b", r"\1 $&", b"a\n\\1 $&"),
        (b"\x81\xff a \x9d", "a", "b", b"\x81\xff b \x9d"),
        ("é".encode() + b" a \xff", "a", "b", "é".encode() + b" b \xff"),
    ],
)
def test_an_edit_keeps_every_other_byte(edited, before, old, new, after):
    assert edited(before, old, new) == after


@pytest.mark.parametrize(("old", "new"), [("one", "naïve"), ("café", "tea")])
def test_an_edit_never_mixes_encodings_in_utf_8_with_a_stray_byte(edited, workspace, old, new):
    before = "café one\n".encode() + b"\xe9 two\n"
    with pytest.raises(ApiError, match="stray bytes, first on line 2"):
        edited(before, old, new)
    assert (workspace / "a.txt").read_bytes() == before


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
        (b"\xff\xfea\0b", "a", "c", "invalid-argument: .* is a binary file"),
        (b"a\0", "a", "c", "invalid-argument: .* is a binary file"),
        (b"caf\xe9", "caf", "→", 'invalid-argument: .* is in windows-1252, which has no "→"'),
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


def test_edits_at_the_same_time_are_all_kept(workspace):
    (workspace / "a.txt").write_text("".join(f"<{n}>" for n in range(16)))
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda n: writing.edit(workspace, "a.txt", f"<{n}>", "."), range(16)))
    assert (workspace / "a.txt").read_text() == "." * 16


def test_the_changes_of_a_run(workspace):
    for name in ("same", "edited", "gone", "now-ignored", "mode"):
        (workspace / name).write_text("a")
    before = snapshot(workspace)
    writing.write(workspace, ".gitignore", "*ignored\n")
    writing.write(workspace, "src/new", "")
    writing.write(workspace, "src/ignored", "")
    writing.edit(workspace, "edited", "a", "b")
    (workspace / "gone").unlink()
    (workspace / "mode").chmod(0o755)
    assert changes(before, snapshot(workspace)) == [
        Change(".gitignore", "added"),
        Change("edited", "modified"),
        Change("gone", "deleted"),
        Change("mode", "modified"),
        Change("src/new", "added"),
    ]
