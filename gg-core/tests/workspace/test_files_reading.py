import base64
import os
import tracemalloc

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gg_core.host import decode
from gg_core.plugins.workspace import reading, text
from gg_core.schema.failures import ApiError

PROSE = "café – “naïve” €5\nsecond\nthird\n"
SAVED = {
    "utf-8": PROSE.encode(),
    "utf-8 with a BOM": PROSE.encode("utf-8-sig"),
    "utf-16 little-endian": f"\ufeff{PROSE}".encode("utf-16-le"),
    "utf-16 big-endian": f"\ufeff{PROSE}".encode("utf-16-be"),
    "windows-1252": PROSE.encode("cp1252"),
}
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def lines_of(read):
    return read["contents"], read["first_line"], read["last_line"], read["total_lines"]


@pytest.mark.parametrize("encoding", SAVED)
def test_each_encoding_reads_and_searches_the_same(call, workspace, encoding):
    (workspace / "a.txt").write_bytes(SAVED[encoding])
    assert decode(SAVED[encoding]) == PROSE
    assert lines_of(call("files.read_file", path="a.txt")) == (PROSE, 1, 3, 3)
    assert lines_of(call("files.read_file", path="a.txt", offset=2, limit=1)) == (
        "second\n",
        2,
        2,
        3,
    )
    assert [match["line"] for match in call("files.search", query="^café|third")] == [1, 3]
    assert [match["line"] for match in call("files.search", query="second")] == [2]


def test_the_whole_record(call, workspace):
    (workspace / "a.txt").write_bytes(b"one\r\ntwo")
    assert call("files.read_file", path="./b/../a.txt") == {
        "path": "a.txt",
        "kind": "text",
        "contents": "one\r\ntwo",
        "first_line": 1,
        "last_line": 2,
        "total_lines": 2,
        "size_bytes": 8,
        "shown": False,
        "note": "",
        "encoding": "utf-8",
    }


def test_only_a_line_feed_ends_a_line(call, workspace):
    (workspace / "a.txt").write_bytes("a\rb\fc\x85d\u2028e\n".encode())
    assert call("files.read_file", path="a.txt")["total_lines"] == 1


@pytest.mark.parametrize(("data", "note"), [(b"", "is empty"), (b"a\nb\n", "ends at line 2")])
def test_a_read_with_no_lines_says_why(call, workspace, data, note):
    (workspace / "a.txt").write_bytes(data)
    read = call("files.read_file", path="a.txt", offset=3)
    assert lines_of(read) == ("", 0, 0, data.count(b"\n"))
    assert note in read["note"]


@pytest.mark.parametrize("arguments", [{"offset": 0}, {"limit": 0}, {"offset": -1}])
def test_a_window_before_the_first_line_is_refused(call, arguments):
    with pytest.raises(ApiError, match=r"invalid-argument: .* must be at least 1"):
        call("files.read_file", path="a.txt", **arguments)


@settings(suppress_health_check=list(HealthCheck))
@given(
    lines=st.lists(st.text("aé\u0a0a😀\r", max_size=6), max_size=8),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    offset=st.integers(1, 9),
    limit=st.none() | st.integers(1, 9),
)
def test_a_page_is_a_slice_of_the_lines(workspace, monkeypatch, lines, encoding, offset, limit):
    monkeypatch.setattr(text, "CHUNK_BYTES", 5)
    lines = list(filter(None, [f"{line}\n" for line in lines[:-1]] + lines[-1:]))
    (workspace / "a.txt").write_bytes("".join(lines).encode(encoding))
    read, _ = reading.read(workspace, "a.txt", offset, limit)
    page = lines[offset - 1 :][:limit]
    assert (read.contents, read.total_lines) == ("".join(page), len(lines))
    assert read.last_line == (offset + len(page) - 1 if page else 0)


def test_a_large_file_is_read_by_the_page_in_little_memory(call, workspace):
    (workspace / "log").write_bytes((b"x" * 99 + b"\n") * 200_000 + b"last\n")
    with pytest.raises(ApiError, match=r"limit-exceeded: .*20,000,005 bytes.*`offset`"):
        call("files.read_file", path="log")
    tracemalloc.start()
    read, _ = reading.read(workspace, "log", 200_001, 5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (read.contents, read.total_lines) == ("last\n", 200_001)
    assert peak < 3 << 20


def test_a_binary_file_is_named_as_one(call, workspace):
    (workspace / "a.png").write_bytes(b"\x7fELF\0\0\xff")
    read = call("files.read_file", path="a.png")
    assert (read["kind"], lines_of(read)) == ("binary", ("", 0, 0, 0))
    assert "binary file of 7 bytes" in read["note"]


@pytest.mark.parametrize(
    ("data", "media_type"),
    [
        (PNG, "image/png"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "image/jpeg"),
        (b"GIF89a\x01\0\x01\0", "image/gif"),
        (b"RIFF\n\0\0\0WEBPVP8L", "image/webp"),
    ],
)
def test_a_picture_is_known_by_its_bytes(call, workspace, data, media_type):
    (workspace / "shot").write_bytes(data)
    read = call("files.read_file", path="shot")
    assert (read["kind"], read["contents"], read["shown"]) == ("image", "", False)
    assert "open_file` shows it" in read["note"]
    _, picture = reading.read(workspace, "shot", None, None)
    assert (picture.media_type, base64.b64decode(picture.base64)) == (media_type, data)


def test_prose_about_a_format_is_text(call, workspace):
    (workspace / "a.txt").write_text("GIF89a is a format.\n")
    assert call("files.read_file", path="a.txt")["kind"] == "text"


def test_a_picture_past_the_cap_is_described_and_not_attached(workspace):
    (workspace / "a.png").write_bytes(PNG)
    os.truncate(workspace / "a.png", reading.MAX_PICTURE_BYTES)
    assert reading.read(workspace, "a.png", None, None)[1]
    os.truncate(workspace / "a.png", reading.MAX_PICTURE_BYTES + 1)
    read, picture = reading.read(workspace, "a.png", None, None)
    assert (read.kind, picture) == ("image", None)
    assert "too large to display" in read.note
