"""What import-linter cannot hold: the core knows no language or operation."""

import re
from pathlib import Path

import gg_core

ROOT = Path(gg_core.__file__).parent
SOURCES = {path.relative_to(ROOT): path.read_text() for path in ROOT.rglob("*.py")}
CORE = {path: text for path, text in SOURCES.items() if path.parts[0] not in ("plugins", "cli")}


def test_ggs_own_code_names_no_language():
    named = re.compile(r"(?i)\b(rustc?|typescript|javascript|javac?|purescript|cpp|clang|griffe)\b")
    assert [path for path, text in SOURCES.items() if named.search(text)] == []


def test_the_core_names_no_operation(workspace):
    with gg_core.open_run(workspace, recorded=False) as run:
        quoted = [f'"{id_}"' for id_ in run.table.operations]
    assert '"files.read_file"' in quoted
    assert [(path, id_) for path, text in CORE.items() for id_ in quoted if id_ in text] == []
