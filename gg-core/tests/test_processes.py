import fcntl
import os
import subprocess
import sys
import threading
import time

import pytest

from gg_core.host.confinement import confine
from gg_core.host.mounts import Access
from gg_core.host.processes import kill_process, run_process, start_process
from gg_core.schema.failures import InternalError, StoppedError
from gg_core.schema.stop import Stop

# Each descendant inherits this lock, so it is free only when all of them are dead.
HOLD = "exec 9> held; flock 9; touch started;"


@pytest.fixture(params=[False, True], ids=["confined", "unconfined"])
def launching(request, tmp_path):
    return lambda script: confine(
        ["bash", "-c", script], Access(tmp_path), unconfined=request.param
    )


@pytest.fixture
def run(launching):
    def run(script, timeout=60, max_output=1000, stop=None):
        with launching(script) as launch:
            return run_process(launch, timeout=timeout, max_output=max_output, stop=stop)

    return run


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def all_dead(folder):
    with open(folder / "held") as held:
        try:
            fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


def test_the_status_and_both_streams_come_back(run):
    done = run("echo out; echo err >&2; exit 3")
    assert (done.status, done.stdout, done.stderr, done.timed_out) == (3, "out\n", "err\n", False)
    with pytest.raises(InternalError, match="tool ended with status 3:\nerr"):
        done.check("tool")


def test_a_signal_is_128_and_its_number(run):
    done = run("kill -KILL $$")
    assert (done.status, done.timed_out) == (137, False)


def test_a_flood_keeps_its_ends_and_counts_the_rest(run):
    done = run("printf start; head -c 20000000 /dev/zero; printf '.end.'", max_output=10)
    assert done.stdout == "start\n… 20000000 more bytes dropped here …\n.end."


@pytest.mark.parametrize("closing", ["", "exec >&- 2>&-;"])
def test_a_timeout_kills_descendants_in_other_groups_and_sessions(run, tmp_path, closing):
    script = f"{HOLD} echo early; {closing} timeout 600 sleep 600 & setsid sleep 600 & wait"
    done = run(script, timeout=1)
    assert (done.stdout, done.timed_out) == ("early\n", True)
    assert eventually(lambda: all_dead(tmp_path))


def test_a_background_child_holds_nothing_up_and_dies(run, tmp_path):
    done = run(f"{HOLD} set -m; sleep 600 & echo done", timeout=600)
    assert (done.status, done.stdout, done.timed_out) == (0, "done\n", False)
    assert eventually(lambda: all_dead(tmp_path))


def test_a_confined_daemon_is_dead_before_the_call_returns(tmp_path):
    script = f"{HOLD} (setsid sleep 600 >&- 2>&- &)"
    for _ in range(10):
        with confine(["bash", "-c", script], Access(tmp_path), unconfined=False) as launch:
            run_process(launch, timeout=60, max_output=1000)
        assert all_dead(tmp_path)


def test_a_stop_ends_it(run, tmp_path):
    stop = Stop()
    threading.Thread(
        target=lambda: eventually((tmp_path / "started").exists) and stop.set("interrupted")
    ).start()
    with pytest.raises(StoppedError):
        run(f"{HOLD} sleep 600 & wait", timeout=600, stop=stop)
    assert eventually(lambda: all_dead(tmp_path))


def test_a_daemon_outlives_the_thread_that_started_it(launching, tmp_path):
    started = []
    thread = threading.Thread(
        target=lambda: started.append(start_process(launching(f"{HOLD} cat")))
    )
    thread.start()
    thread.join()
    started[0].stdin.write(b"ping\n")
    started[0].stdin.flush()
    assert started[0].stdout.readline() == b"ping\n"
    kill_process(started[0])
    assert eventually(lambda: all_dead(tmp_path))


def test_a_confined_process_dies_when_gg_is_killed(tmp_path):
    host = (
        "import sys, pathlib; from gg_core.arm.host import Host;"
        "Host(None).run(['bash', '-c', sys.argv[1]], pathlib.Path.cwd())"
    )
    with subprocess.Popen([sys.executable, "-c", host, f"{HOLD} sleep 600"], cwd=tmp_path) as gg:
        assert eventually((tmp_path / "started").exists)
        assert not all_dead(tmp_path)
        gg.kill()
    assert eventually(lambda: all_dead(tmp_path))


def test_no_descriptor_or_thread_is_left(run):
    def held():
        return len(os.listdir("/proc/self/fd")), threading.active_count()

    run("true")
    descriptors, threads = held()
    for timeout in (60, 0.001) * 5:
        run("true", timeout=timeout)
    assert eventually(lambda: held()[0] <= descriptors and held()[1] <= threads)
