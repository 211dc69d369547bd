"""The arm reference describes everything that an arm can import."""

import inspect
import re
from pathlib import Path

import attrs
import pytest

from gg_core import arm
from gg_core.arm.hookspecs import ArmHooks

REFERENCE = (Path(__file__).parents[2] / "docs/arm-reference.md").read_text("utf-8")
EXPORTS = {n: each for n, each in vars(arm).items() if n[0] != "_" and not inspect.ismodule(each)}
CLASSES = [
    name
    for name, each in EXPORTS.items()
    if inspect.isclass(each)
    and each.__module__.startswith("gg_")
    and not issubclass(each, Exception | str)
]


def named(text):
    return set(re.findall(r"`(\w+)[`(]", text))


def test_every_export_and_hook_is_named():
    hooks = {name for name in vars(ArmHooks) if name.startswith("gg_")}
    assert {*EXPORTS, *hooks} - named(REFERENCE) == set()


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_is_described_with_its_fields_and_methods(name):
    described = EXPORTS[name]
    members = {each for each in vars(described) if each[0] != "_"}
    members |= set(attrs.fields_dict(described) if attrs.has(described) else ())
    # A class has one row of a table, or else a whole table that its heading names.
    row = re.search(rf"^\| (`{name}[`(].*|Field of a `{name}`.*(\n\|.*)+)", REFERENCE, re.MULTILINE)
    assert row and members - named(row[0]) == set()
