"""Loading plugins. A broken, incompatible or duplicate one is named and skipped."""

import types

import pytest

import gg_core
from gg_core import Plugins, hookimpl
from gg_core.arm import API_VERSION, ArmInfo, Naming
from gg_core.arm.hookspecs import ArmHooks


def arm(name, id_=None, version=API_VERSION, **changed):
    info = ArmInfo(id_ or name, name, (f".{name}",), Naming("snake"), "", version)
    hooks = {hook: lambda: name for hook in vars(ArmHooks) if hook.startswith("gg_")}
    hooks |= {"gg_describe_arm": lambda: info, **changed}
    module = types.ModuleType(name)
    vars(module).update({hook: hookimpl(function) for hook, function in hooks.items() if function})
    return module


@pytest.mark.parametrize(
    ("plugin", "cause"),
    [
        (arm("bad", version=99), "version 99"),
        (arm("bad", "first"), 'already the arm "first"'),
        (arm("bad", gg_render_sdk=None), "does not implement gg_render_sdk"),
        (arm("bad", gg_render_sdk=lambda colour: None), "colour"),
        (arm("bad", gg_rendr_sdk=lambda: None), "gg_rendr_sdk"),
        (arm("bad", gg_describe_arm=lambda: 1 / 0), "ZeroDivisionError"),
    ],
)
def test_the_others_keep_working(plugin, cause):
    plugins = Plugins([arm("first"), plugin, arm("last")], installed=False)
    [skipped] = plugins.skipped
    assert "plugin bad" in skipped and cause in skipped
    answers = {id_: each.call("gg_render_sdk", modules=()) for id_, each in plugins.arms.items()}
    assert answers == {"first": "first", "last": "last"}


def test_an_entry_point_that_cannot_be_imported(tmp_path, monkeypatch):
    metadata = tmp_path / "broken-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[gg]\nbroken = no_such_module\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert Plugins().skipped == ["skipped the plugin broken: No module named 'no_such_module'"]


def test_a_plugin_that_fails_to_register_is_skipped_at_the_launch(workspace):
    plugin = types.ModuleType("bad")
    plugin.gg_register_operations = hookimpl(lambda: 1 / 0)
    seen = []
    with gg_core.open_run(
        workspace, plugins=Plugins([plugin], installed=False), on_event=seen.append
    ) as run:
        assert "files.read_file" in run.table.operations
    assert "skipped the plugin bad" in seen[0].text
