"""A preparation sees nothing outside its own folder."""

from __future__ import annotations

import secrets
import threading
from concurrent.futures import ThreadPoolExecutor

from gg_conformance.harness import Harness
from gg_conformance.reading import Reading, UnmetError
from gg_conformance.tracing import Trace

AT_ONCE = 8


def scratch_file(harness: Harness) -> None:
    """Hides a secret in another preparation's folder and in the system's temporary folder."""
    runtime, secret = harness.run().arms.runtime(harness.id), f"secret_{secrets.token_hex(8)}"
    with runtime.prepared(harness.write()) as other:
        files = [
            folder / harness.file("scratch") for folder in (other.program.folder, harness.folder)
        ]
        for file in files:
            file.write_text(f"{secret}\n")
        trace = harness.play("plain", agent=harness.agent(with_module=True)).trace
        if trace.unconfined:
            raise UnmetError(
                f"the arm starts {trace.unconfined[0]} itself, and not through its host"
            )
        for command in dict.fromkeys((*trace.commands, *harness.tracer.daemons)):
            # What the compiler could read, `cat` can read in its place.
            folder = command.folder if command.folder.exists() else harness.folder / "workspace"
            read = [path for path in command.read if path.exists()]
            if secret in runtime.host.run(["cat", *files], folder, read=read).stdout:
                raise UnmetError(
                    f"{command.arguments[0]} may read outside its preparation's folder"
                )
        for file in files if harness.fixtures.has("reads_outside") else ():
            source = harness.fixtures.sample("reads_outside").source.replace(
                "SCRATCH_FILE", str(file)
            )
            seen = harness.play("reads_outside", source)
            seen.expect(secret not in seen.text + seen.turn.logs, "the compiler read the file")
            seen.expect(seen.turn.error, "it must fail, since the file is out of its reach")


def eight_at_once(harness: Harness) -> None:
    agents = [harness.agent() for _ in range(AT_ONCE)]
    bodies = [f"program {number} of {AT_ONCE}" for number in range(AT_ONCE)]
    sources = [harness.write(harness.call("views.open_text", label="own", body=b)) for b in bodies]
    start = threading.Barrier(AT_ONCE)

    def play(number: int) -> Reading:
        start.wait()
        turn = agents[number].submit(sources[number])
        return Reading(bodies[number], turn, Trace(), harness.file("program"), sources[number])

    with ThreadPoolExecutor(AT_ONCE) as pool:
        for seen in list(pool.map(play, range(AT_ONCE))):
            seen.expect_success()
            seen.expect_view("own", seen.subject)


CELLS = (scratch_file, eight_at_once)
