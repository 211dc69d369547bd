"""What a user is told when the compiler or the libraries are missing."""

import shutil

import pytest

from gg_arm_purescript import plugin
from gg_arm_purescript.toolchain import PINS, PROMISED, find_compiler, library_files
from gg_core.arm import LaunchError

INSTALL = "npm install -g --allow-scripts=purescript purescript@0.15.15 spago"


def refusal():
    status = plugin.gg_toolchain_status()
    assert (status.ready, status.installable) == (False, False)
    assert status.detail.endswith(INSTALL)
    assert "\n" not in status.detail
    return status.detail


def libraries(folder, *, without=()):
    for library, name in PROMISED.items():
        for kind in ("src", "test") if library not in without else ():
            path = folder / f"{library}-1.0.0" / kind / name
            path.parent.mkdir(parents=True)
            path.touch()
    return folder


def test_no_compiler(monkeypatch, tmp_path):
    monkeypatch.delenv("GG_PURS", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert refusal().startswith("purs is not on PATH")


@pytest.mark.parametrize(
    ("program", "cause"),
    [("absent", "GG_PURS names absent"), ("false", "does not run"), ("echo", "is not purs 0.15")],
)
def test_a_named_compiler_that_is_not_one(monkeypatch, program, cause):
    monkeypatch.setenv("GG_PURS", shutil.which(program) or program)
    assert cause in refusal()


def test_no_spago(host, monkeypatch, tmp_path):
    monkeypatch.setenv("GG_PURS", str(find_compiler().path))
    monkeypatch.setenv("GG_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("GG_PURESCRIPT_LIBRARIES", raising=False)
    assert refusal().startswith("spago is not on PATH")


def test_only_the_src_of_each_library_is_taken(tmp_path):
    files = library_files(libraries(tmp_path))
    assert files.keys() == set(PROMISED.values())
    assert files["Data/Map.purs"] == tmp_path / "ordered-collections-1.0.0/src/Data/Map.purs"


def test_missing_libraries_are_named(tmp_path):
    with pytest.raises(LaunchError, match="lacks the libraries effect, strings, each"):
        library_files(libraries(tmp_path, without={"effect", "strings"}))


def test_two_versions_of_a_library_are_refused(tmp_path):
    shutil.copytree(libraries(tmp_path) / "maybe-1.0.0", tmp_path / "maybe-2.0.0")
    with pytest.raises(LaunchError, match=r"maybe-1\.0\.0.*maybe-2\.0\.0"):
        library_files(tmp_path)


def test_every_promised_library_is_pinned():
    assert [name for name in PROMISED if f"- {name}: " not in PINS.read_text()] == []
