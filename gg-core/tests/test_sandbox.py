"""The sandbox, and wasmtime's private bindings under it, on hand-written guests."""

import json
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
import wasmtime
from hypothesis import given
from hypothesis import strategies as st

from gg_core import InternalError, Stop, StoppedError
from gg_core.arm import Executable, Frame, Guest
from gg_core.sandbox import clock, execute, session
from gg_core.sandbox.folders import Folders
from gg_core.sandbox.traps import read_trap
from gg_core.schema.execution import Limits

GUESTS = Path(__file__).parent / "guests"


class Gate:
    def __init__(self, answer=lambda: None):
        self.answer, self.calls = answer, []

    def call(self, operation, payload):
        self.calls.append((operation, payload))
        self.answer()
        return b'{"ok":"hello"}'

    def refuse(self, operation, message):
        return json.dumps({"error": message}).encode()


@pytest.fixture(params=["cranelift", "winch"])
def run(request, tmp_path):
    def run_guest(name, *, gate=None, stop=None, timeout=60, **guest):
        wasm = tmp_path / f"{name}-{threading.get_ident()}.wasm"
        wasm.write_bytes(wasmtime.wat2wasm((GUESTS / f"{name}.wat").read_text()))
        executable = Executable(Guest(wasm, compiler=request.param, **guest))
        limits = Limits(timeout, 64 << 20)
        return execute(executable, limits=limits, stop=stop or Stop(), gate=gate)

    return run_guest


def test_a_call_and_its_reply(run):
    gate = Gate()
    execution = run("call", gate=gate)
    assert gate.calls == [("a.b", b"{}")]
    assert (execution.stdout, execution.failed) == ('{"ok":"hello"}', False)


@pytest.mark.parametrize("name", ["loop", "sleep"])
def test_a_guest_is_stopped_at_its_limit(run, name):
    assert run(name, timeout=0.2).timed_out


def test_time_in_a_call_is_not_the_programs(run):
    assert not run("call", gate=Gate(lambda: time.sleep(2.5)), timeout=2).failed


def test_a_timeout_keeps_the_stack_and_asks_an_interpreter_where_it_was(run):
    gate = Gate()
    execution = run("stopped", gate=gate, timeout=0.1)
    assert [frame.function for frame in execution.backtrace] == ["spin", "start"]
    assert (execution.reports, execution.timed_out, gate.calls) == (({},), True, [])


@pytest.mark.parametrize(("cpu", "left"), [(1.7, 28.3), (0.01, -5.01)])
def test_waiting_for_a_core_is_not_the_programs_time_but_being_blocked_is(monkeypatch, cpu, left):
    now = SimpleNamespace(thread_time=lambda: 0, monotonic=lambda: 0)
    monkeypatch.setattr(clock, "time", now)
    own = clock.Clock(30)
    own.resume()
    now.thread_time, now.monotonic = lambda: cpu, lambda: 35
    assert own.left() == pytest.approx(left)


def test_the_hosts_lack_of_threads_is_not_the_programs_failure(run, monkeypatch):
    def refuse(*_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(InternalError, match="this machine"):
        run("exit")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
def test_the_hosts_lack_of_memory_is_not_the_programs_failure(tmp_path):
    (tmp_path / "a.wasm").write_bytes(wasmtime.wat2wasm((GUESTS / "call.wat").read_text()))
    script = """if True:
        import pathlib, resource
        from gg_core import Stop, sandbox
        from gg_core.schema.execution import Executable, Guest, Limits
        resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
        sandbox.execute(Executable(Guest(pathlib.Path("a.wasm"))), limits=Limits(), stop=Stop())
    """
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert b"InternalError: this machine cannot run the program" in done.stderr


def test_one_guests_deadline_does_not_stop_another(run):
    stop = Stop()
    with ThreadPoolExecutor() as pool:
        patient = pool.submit(run, "loop", stop=stop)
        assert run("loop", timeout=0.3).timed_out and not patient.done()
        stop.set("enough")
        with pytest.raises(StoppedError):
            patient.result()


def test_a_fault_in_the_host_surfaces_outside_the_guest(run):
    with pytest.raises(ZeroDivisionError):
        run("call", gate=Gate(lambda: 1 / 0))


def test_any_exit_status_is_kept(run):
    execution = run("exit")
    assert (execution.status, execution.trap) == (-1, None)


@pytest.mark.parametrize("stack_bytes", [1 << 20, 64 << 20])
def test_running_out_of_stack_is_a_trap(run, stack_bytes):
    trap = run("recurse", stack_bytes=stack_bytes).trap
    assert "call stack exhausted" in trap.message and trap.frames[1].function == "deeper"


def test_memory_stops_growing_at_the_cap(run):
    assert run("grow").status == 1024


def test_an_address_outside_the_memory_is_a_trap(run):
    gate = Gate()
    assert "outside the memory" in run("stray", gate=gate).trap.message and not gate.calls


def test_floods_are_bounded_and_refused(run, monkeypatch):
    monkeypatch.setattr(session, "MAX_CALLS", 10)
    gate = Gate()
    execution = run("flood", gate=gate)
    assert len(gate.calls) == 10
    assert len(execution.stderr) < 70_000 and "more bytes dropped" in execution.stderr
    assert "may take at most" in execution.stdout and "at most 10 calls" in execution.stdout


json_values = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: (
        st.lists(inner)
        | st.dictionaries(
            st.sampled_from(["name", "fd", "text", "status", "path", "set", "kind"]), inner
        )
    ),
    max_leaves=6,
)


@given(
    st.sampled_from(
        [f"guest.{name}" for name in ("resource", "write", "exit", "mode", "refused", "x")]
        + ["feedback.report-error"]
    ),
    st.binary() | json_values.map(lambda value: json.dumps(value).encode()),
)
def test_a_malformed_reserved_call_is_never_ggs_fault(name, payload):
    running = session.GuestSession(Limits(), Folders(), lambda: None)
    running.begin(Executable(Guest(Path())), None)
    assert set(json.loads(running.serve(name.encode(), payload))) <= {"ok", "error"}
    assert running.fault is None


def test_a_traps_frames_are_read_with_their_locations():
    trap = read_trap(
        "error while executing at wasm backtrace:\n"
        "    0:   0x1a2b - inlined\n"
        "                    at /src/a b.h:3:7\n"
        "                - p.wasm!operator!(int)\n"
        "                    at program.c:9\n"
        "    1:     0x99 - <unknown>!<wasm function 4>\n\n"
        "Caused by:\n    0: memory fault\n    1: wasm trap: out of bounds\n"
    )
    assert trap.message == "memory fault\nwasm trap: out of bounds"
    assert trap.frames == (
        Frame("inlined", "/src/a b.h", 3, 7, 0x1A2B),
        Frame("operator!(int)", "program.c", 9),
        Frame("<wasm function 4>", offset=0x99),
    )
