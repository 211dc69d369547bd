"""A profile's `packages`, from wheels that the tests make."""

import zipfile

import pytest

import gg_core


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))

    def make(name, source, needs=""):
        info = f"{name}-1.0.dist-info"
        files = {
            f"{name}/__init__.py": source,
            f"{name}/data.txt": "its data",
            f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{needs}",
            f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        }
        files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in (*files, f"{info}/RECORD"))
        with zipfile.ZipFile(tmp_path / f"{name}-1.0-py3-none-any.whl", "w") as archive:
            for path, text in files.items():
                archive.writestr(zipfile.ZipInfo(path), text)
        return archive.filename

    return make


def test_only_the_profile_that_lists_a_package_can_import_it(wheel, workspace):
    wheel("inner", "ANSWER = 42")
    outer = wheel("outer", "from inner import ANSWER", "Requires-Dist: inner\n")
    config = {"agents": {"main": {"packages": [outer]}, "plain": {}}}
    program = """
import importlib.resources, os, outer
data = importlib.resources.files(outer).joinpath('data.txt')
print(outer.ANSWER, data.read_text(), os.path.exists(outer.__cached__), os.access(data, os.W_OK))
"""
    with gg_core.open_run(workspace, language="python", config=config) as run:
        assert run.agent().submit(program).logs == "42 its data True False\n"
        assert run.agent("plain").submit(program).error_type == "program_unknown_name"


def test_a_package_that_needs_native_code_refuses_the_launch(wheel, workspace):
    config = {"agents": {"main": {"packages": [wheel("fast", "from . import _speedups")]}}}
    with pytest.raises(gg_core.LaunchError, match=r"(?s)fast cannot be imported.*_speedups"):
        gg_core.open_run(workspace, language="python", config=config)


@pytest.mark.parametrize("listed", ["absent", "absent.whl"])
def test_a_package_that_does_not_exist_refuses_the_launch(wheel, workspace, listed):
    with pytest.raises(gg_core.LaunchError, match=listed):
        gg_core.open_run(workspace, config={"agents": {"main": {"packages": [listed]}}})
