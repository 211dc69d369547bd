"""The tutorials' arms are real: each is installed from its own wheel and held to every gate."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

DOCS = Path(__file__).parents[1] / "docs"
TUTORIALS = {"javascript": "writing-an-arm.md", "go": "writing-a-compiled-arm.md"}


def run(*arguments, **options):
    done = subprocess.run([sys.executable, "-m", *arguments], capture_output=True, **options)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()


def example(arm):
    return DOCS / f"examples/gg-arm-{arm}"


def install(arm, folder):
    """Installs into a folder of its own, so that the other tests do not find one more arm."""
    site = folder / "site"
    run("uv", "build", "--out-dir", folder, example(arm))
    (wheel,) = folder.glob("*.whl")
    run("uv", "pip", "install", "--python", sys.executable, "--no-deps", "--target", site, wheel)
    return os.environ | {"PYTHONPATH": str(site)}


@pytest.mark.parametrize("arm", TUTORIALS)
def test_the_wheel_passes_every_gate(arm, tmp_path):
    report, env = tmp_path / "report.xml", install(arm, tmp_path)
    options = ["--arm", arm, "--docs", example(arm) / "README.md", "--junit", report]
    run("gg_conformance", *options, cwd=tmp_path, env=env)
    cells = list(ElementTree.parse(report).iter("testcase"))
    assert len([cell for cell in cells if cell.find("skipped") is None]) > 30


def test_go_fixes_the_failing_test(tmp_path, workspace):
    shutil.copytree(DOCS / "examples/fix-test/project", workspace, dirs_exist_ok=True)
    script = ["--script", DOCS / "examples/fix-test/replies/go"]
    env = install("go", tmp_path) | {"XDG_CONFIG_HOME": str(tmp_path)}
    run("gg_core", "run", "Fix the failing test.", *script, cwd=workspace, env=env)
    run("unittest", cwd=workspace)


def test_go_takes_at_most_300_lines_of_python():
    files = example("go").glob("src/**/*.py")
    assert 0 < sum(file.read_text("utf-8").count("\n") for file in files) <= 300


@pytest.mark.parametrize("arm", TUTORIALS)
def test_it_imports_only_what_is_documented_for_arms(arm):
    imported = set()
    for file in example(arm).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module == "gg_core":
                imported.update(f"gg_core.{alias.name}" for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
            elif isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
    ours = {name for name in imported if re.match(f"gg_(?!arm_{arm})", name)}
    assert ours - {"gg_guest_js"} == {"gg_core.arm"}


@pytest.mark.parametrize(("arm", "page"), TUTORIALS.items())
def test_the_tutorial_quotes_the_example(arm, page):
    patterns = ("*.py", "*.js", "*.go", "*.jinja", "*.toml")
    files = [file.read_text("utf-8") for each in patterns for file in example(arm).rglob(each)]
    tutorial = (DOCS / page).read_text("utf-8")
    quotes = re.findall(r"^```(?:py|js|text|toml)\n(.*?)^```", tutorial, re.DOTALL | re.MULTILINE)
    assert quotes
    assert [quote for quote in quotes if not any(quote in text for text in files)] == []
