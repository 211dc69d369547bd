"""Reading a file and writing it back keeps it."""

import pytest

from gg_core import ApiError

CODE = "import os\n\ndef main(argv):\n    return os.path.join(argv[0], 'x')\n" * 10
SAMPLES = [
    ("", "utf-8", "Größe 日本語"),
    ("\ufeff", "utf-8", "Größe 日本語"),
    *[(bom, f"utf-{n}", "Größe 日本語") for bom in ("", "\ufeff") for n in ("16-le", "16-be")],
    ("\ufeff", "utf-32-le", "Größe 日本語"),
    ("\ufeff", "utf-32-be", "Größe 日本語"),
    ("", "cp1252", "café – “naïve” €5"),
    ("", "cp1250", "Příliš žluťoučký kůň"),
    ("", "iso8859-2", "Proszę podać ścieżkę do pliku z ustawieniami, które mają zostać wczytane"),
    ("", "cp1254", "Ayar dosyası bulunamadı, lütfen doğru yolu girip işlemi yeniden başlatın"),
    ("", "cp1257", "Įveskite nustatymų failo kelią ir bandykite dar kartą, ačiū už kantrybę"),
    ("", "cp1251", "Привет"),
    ("", "koi8-r", "Привет"),
    ("", "cp1253", "Καλημέρα κόσμε"),
    ("", "shift_jis", "日本語"),
    ("", "euc-jp", "日本語のコメント"),
    ("", "gbk", "这是一个中文注释"),
    ("", "big5", "這是一個設定檔案"),
    ("", "euc-kr", "안녕하세요 설정 파일입니다"),
]


@pytest.fixture
def file(workspace):
    return workspace / "a.txt"


@pytest.fixture
def rewrite(call):
    def rewrite(old, new, **options):
        contents = call("files.read_file", path="a.txt", **options)["contents"]
        call("files.write_file", path="a.txt", contents=contents.replace(old, new))

    return rewrite


@pytest.mark.parametrize(("bom", "encoding", "words"), SAMPLES)
def test_only_the_replaced_bytes_change(call, file, rewrite, bom, encoding, words):
    for ending in ("\n", "\r\n", "\r"):
        text = f"{bom}{CODE}# {words}\nlimit = 1\n".replace("\n", ending)
        file.write_bytes(text.encode(encoding))
        assert len(call("files.search", query=words)) == 1
        rewrite("limit = 1", "limit = 2")
        assert file.read_bytes() == text.replace("= 1", "= 2").encode(encoding)
        call("files.edit_file", path="a.txt", old_string=words, new_string=words * 2)
        saved = text.replace("= 1", "= 2").replace(words, words * 2).encode(encoding)
        assert file.read_bytes() == saved
        read = call("files.read_file", path="a.txt")
        call("files.write_file", path="a.txt", contents=read["contents"], encoding=read["encoding"])
        assert file.read_bytes() == saved
        call("files.delete_file", path="a.txt")


WORDS = ["Be naïve.", "maître", "è così", "José", "über"]
SYMBOLS = ["© 2004 – €5", "10 µs", "§ 3", "a × b", "±1", "£5", "2 × 3 × 4"]


@pytest.mark.parametrize("text", WORDS + SYMBOLS)
def test_a_few_western_words_or_symbols_are_windows_1252(call, file, text):
    file.write_bytes(f"{text}\n".encode("cp1252"))
    assert call("files.read_file", path="a.txt")["contents"] == f"{text}\n"


def test_the_whole_file_decides_the_encoding_of_a_page(call, file):
    file.write_bytes(b"plain\n" * 100_000 + "Привет, мир! Это файл настроек.\n".encode("cp1251"))
    assert call("files.read_file", path="a.txt", limit=1)["encoding"] == "cp1251"


def test_a_log_with_a_nul_is_text(file, rewrite):
    file.write_bytes(b"a line of the log\n" * 20 + b"\0old\n")
    rewrite("old", "new")
    assert file.read_bytes() == b"a line of the log\n" * 20 + b"\0new\n"


def test_utf_8_with_a_stray_byte_is_searched_but_not_written_back(call, file, rewrite):
    file.write_bytes(data := "Größe\n".encode() + b"\xff old\n")
    assert [match["text"] for match in call("files.search", query="Größe")] == ["Größe"]
    assert "not utf-8" in call("files.read_file", path="a.txt")["note"]
    with pytest.raises(ApiError, match="would not come back the same from utf-8, first on line 2"):
        rewrite("old", "new")
    assert file.read_bytes() == data


def test_a_character_with_two_spellings_is_not_respelled(file, rewrite):
    file.write_bytes(data := "日本語のコメントです old".encode("cp932") + b"\x87\x90\n")
    with pytest.raises(ApiError, match="would not come back the same"):
        rewrite("old", "new")
    assert file.read_bytes() == data


@pytest.mark.parametrize("data", [b"a\0b\0", b"\x7fELF\0\0\xff", b"\xff\xd8\xff\xe0 old"])
def test_text_does_not_replace_a_binary_file_or_a_picture(file, rewrite, data):
    file.write_bytes(data)
    with pytest.raises(ApiError, match="which text would destroy"):
        rewrite("old", "new")
    assert file.read_bytes() == data


def test_a_doubt_that_matters_is_refused_until_the_encoding_is_given(call, file, rewrite):
    file.write_bytes(b"caf\xe9 old\n")
    with pytest.raises(ApiError, match=r'may be in cp1252 or in cp125., which differ over "ñ"'):
        rewrite("old", "año")
    assert file.read_bytes() == b"caf\xe9 old\n"
    rewrite("old", "año", encoding="windows-1252")
    assert file.read_bytes() == b"caf\xe9 a\xf1o\n"


def test_an_encoding_settles_a_file_that_passes_for_binary(file, rewrite):
    file.write_bytes(b"a\0b\0")
    rewrite("b", "é", encoding="utf-16-le")
    assert file.read_bytes() == b"a\0\xe9\0"


def test_an_encoding_converts(call, file):
    file.write_bytes("\ufeffé".encode("utf-16-be"))
    for encoding, data in {"utf-8-sig": b"\xef\xbb\xbf\xc3\xa9", "utf-8": b"\xc3\xa9"}.items():
        call("files.write_file", path="a.txt", contents="é", encoding=encoding)
        assert file.read_bytes() == data


@pytest.mark.parametrize("name", ["", "klingon", "rot13", "idna", "undefined", "a\0"])
def test_an_unknown_encoding_is_named(call, workspace, name):
    with pytest.raises(ApiError, match="invalid-argument: `encoding` is"):
        call("files.write_file", path="new/a.txt", contents="a", encoding=name)
    assert list(workspace.iterdir()) == []
