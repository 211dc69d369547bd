"""What a record says of the code and the settings that made its run."""

import importlib.metadata
import platform

import gg_core
from gg_core import Script, Setting, events, hookimpl


class Keys:
    @hookimpl
    def gg_register_settings(self):
        return [Setting("tracker_token", str), Setting("dsn", str, private=True)]


def test_a_run_has_its_versions_its_toolchain_and_its_settings_but_no_secret(workspace):
    main = {
        "baseUrl": "http://me:hunter-one@localhost/v1?key=hunter-two",
        "headers": {"X-Team": "hunter-three"},
        "openingTurn": {"tree": {"include": False}},
    }
    config = {
        "agents": {"main": main},
        "shell": {"env": ["COLOUR=hunter-four"]},
        "trackerToken": "hunter-five",
        "dsn": "hunter-six",
    }
    summary = gg_core.run(
        "End.",
        workspace,
        config=config,
        language="python",
        max_turns=7,
        model=Script(["import gg\ngg.session.finish('Done.')"]),
        plugins=gg_core.Plugins([Keys()]),
    )
    path = gg_core.find_record(summary.id)
    header, *rest = gg_core.read_record(path)
    for package in ("gg-core", "gg-arm-python", "wasmtime"):
        assert header.versions[package] == importlib.metadata.version(package)
    assert header.versions["python"] == platform.python_version()
    (agent,) = (each for each in rest if isinstance(each, events.AgentStarted))
    status = gg_core.installed_plugins().arm("python").call("gg_toolchain_status")
    assert agent.toolchain == status.detail
    assert header.settings["limits"]["maxTurns"] == 7
    assert header.settings["limits"]["maxConsecutiveErrors"] == 10
    assert header.settings["shell"]["env"] == ["COLOUR"]
    recorded = header.settings["agents"]["main"]
    assert (recorded["language"], recorded["baseUrl"]) == ("python", "http://localhost/v1")
    assert recorded["openingTurn"]["tree"] == {"include": False, "depth": 2}
    assert "hunter" not in path.read_text()
