import shutil
import types
import uuid

import pytest
from attrs import evolve

import gg_core
from gg_arm_python import plugin as python
from gg_core.host.cache import clear_cache


@pytest.fixture
def arm_with():
    """Makes the Python arm with some hooks replaced."""
    ids = []

    def make(**hooks):
        own = {name: hook for name, hook in vars(python).items() if name.startswith("gg_")}
        if "gg_generate_catalogue" in hooks:
            # A catalogue is cached under its arm's id, and must not stand in for the real one.
            ids.append(id_ := f"unsound{uuid.uuid4().hex}")
            hooks["gg_describe_arm"] = lambda: evolve(python.gg_describe_arm(), id=id_)
        arm = types.ModuleType("arm")
        vars(arm).update(own)
        for name, hook in hooks.items():
            setattr(arm, name, hook and gg_core.hookimpl(hook, optionalhook=True))
        return arm

    yield make
    for id_ in ids:
        clear_cache(f"sdk-{id_}")
        clear_cache(f"catalogue-{id_}")


@pytest.fixture
def gates(tmp_path):
    """A copy of the Python arm's programs, for a test to change."""
    return shutil.copytree(python.gg_conformance_folder(), tmp_path / "gates")


@pytest.fixture
def install(monkeypatch):
    """Makes these plugins, by name, the only installed ones."""

    def only(**loaders):
        class Entry(str):
            name = property(str)

            def load(self):
                return loaders[self]()

        entries = list(map(Entry, loaders))
        monkeypatch.setattr("importlib.metadata.entry_points", lambda group: entries)

    return only
