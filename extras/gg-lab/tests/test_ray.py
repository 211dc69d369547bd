"""A study on a two-node Ray cluster. Every part of it stays on loopback."""

import contextlib
import importlib.util
import ipaddress
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from gg_core import LaunchError
from gg_lab.query import run_query
from gg_lab.study import check_study, run_study

SOLVE = "gg.files.write_file('answer.txt', '42')\ngg.session.finish('Done.')"
PAUSE = "import time\ntime.sleep(3)"
TURNS = """SELECT t.model, repeat, turn, source, errorType FROM trials t
    JOIN programs USING (run) ORDER BY ALL"""


def kill(processes):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    """Gives the address and both nodes, each of which has its own state and temporary folders."""
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_AUTH_MODE", "token")
    monkeypatch.setenv("RAY_AUTH_TOKEN", secrets.token_hex(32))
    with contextlib.ExitStack() as stack:
        # Not under tmp_path, since the path of a socket must be short.
        session = stack.enter_context(tempfile.TemporaryDirectory(prefix="ray-"))
        address, nodes = [], []
        for name in ("head", "other"):
            (home := tmp_path / name).mkdir()
            process = subprocess.Popen(
                [sys.executable, Path(__file__).with_name("ray_node.py"), session, *address],
                env={**os.environ, "TMPDIR": str(home), "GG_STATE_DIR": str(home / "state")},
                cwd=home,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            stack.enter_context(process)
            nodes.append(node := psutil.Process(process.pid))
            stack.callback(lambda node=node: kill([*node.children(recursive=True), node]))
            address = [process.stdout.readline().strip()]
            assert address[0].startswith("127.0.0.1:")
        yield address[0], nodes


def comparable(folder):
    trials = json.loads((folder / "results.json").read_text())["trials"]
    return [{**trial, "run": None, "duration_ms": None} for trial in trials]


@pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="the extra `ray` is not installed")
def test_a_cluster_gives_the_local_results_though_a_node_is_killed(
    study, both_modes, cluster, tmp_path
):
    address, (head, other) = cluster
    varied, here, there = both_modes(), tmp_path / "here", tmp_path / "there"
    assert run_study(varied, here).verdicts == {"passed": 3}
    gg_study = [sys.executable, "-m", "gg_core", "study", "--ray", address]
    subprocess.run([*gg_study, varied, "--out", there], check=True, timeout=300)
    assert comparable(there) == comparable(here)

    file = study("repeats = 2", right=[PAUSE, "1 / 0", SOLVE], wrong=[PAUSE, "gg.nothing()"])
    local, remote = tmp_path / "local", tmp_path / "remote"
    assert run_study(file, local, jobs=4).verdicts == {"passed": 2, "failed": 2}

    command = [*gg_study, file, "--out", remote]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "Running 4 trials\n" in process.stderr
            # The nodes can have a task's files only from the caller.
            shutil.rmtree(file.parent)
            deadline = time.monotonic() + 180
            while not any(str(tmp_path / "other") in r.read_text() for r in remote.glob("runs/*")):
                assert time.monotonic() < deadline and process.poll() is None
                time.sleep(0.05)
            kill(other.children(recursive=True))
            listening = [
                ipaddress.ip_address(each.laddr.ip.removeprefix("::ffff:"))
                for part in head.children()
                for each in part.net_connections()
            ]
            assert listening and all(each.is_loopback for each in listening)
            assert process.wait(300) == 0, process.stderr.read()
        finally:
            process.kill()

    assert comparable(remote) == comparable(local)
    assert run_query(TURNS, remote).rows == run_query(TURNS, local).rows
    lost = run_query("SELECT status FROM runs WHERE id NOT IN (SELECT run FROM trials)", remote)
    assert lost.rows == [("incomplete",)]


def test_an_address_that_is_no_cluster_is_refused_at_once(study):
    file = study(right=[SOLVE])
    with pytest.raises(LaunchError, match="takes HOST:PORT or auto"):
        check_study(file, ray="local")
    with socket.socket() as closed, pytest.raises(LaunchError, match="no Ray cluster answers"):
        closed.bind(("127.0.0.1", 0))
        check_study(file, ray=f"127.0.0.1:{closed.getsockname()[1]}")
