"""The process that does one job. It stops as soon as its standard input closes."""

from __future__ import annotations

import contextlib
import os
import pickle
import queue
import sys
import tempfile
import threading
from pathlib import Path
from typing import BinaryIO

from attrs import evolve

from gg_core import InternalError, LaunchError, Stop, StoppedError
from gg_lab.study.attempts import attempt
from gg_lab.study.dry_runs import check_tools, dry_run
from gg_lab.study.messages import Answer, Attempt, DryRun, Findings, Job, Progress
from gg_lab.study.versions import source_digests


class _Study:
    """The study, as the worker reaches it through its pipes."""

    def __init__(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        self.job: Job = pickle.load(incoming)
        self.gone = Stop()
        self._outgoing = outgoing
        self._answers: queue.SimpleQueue[bool] = queue.SimpleQueue()
        self._listening = True
        threading.Thread(target=self._listen, args=[incoming], daemon=True).start()

    def say(self, answer: Answer) -> None:
        with contextlib.suppress(BrokenPipeError):
            pickle.dump(answer, self._outgoing)
            self._outgoing.flush()

    def tell(self, progress: Progress) -> bool:
        self.say(progress)
        return self._listening and self._answers.get()

    def _listen(self, incoming: BinaryIO) -> None:
        with contextlib.suppress(EOFError):
            while True:
                self._answers.put(pickle.load(incoming))
        self._listening = False
        self._answers.put(False)
        self.gone.set("interrupted")


def main(folder: Path) -> None:
    # The pipes move aside, so that nothing that a plugin prints or reads can disturb them.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    study = _Study(incoming, outgoing)
    with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch:
        job = study.job
        # The job's checkpoints stay out of the user's state folder.
        os.environ["GG_STATE_DIR"] = str(Path(scratch, "state"))
        if isinstance(job, Attempt):
            sources = source_digests()
            judged = attempt(job, Path(scratch), study.tell, study.gone)
            study.say(evolve(judged, sources=sources))
        else:
            try:
                if isinstance(job, DryRun):
                    study.say(dry_run(job, Path(scratch), study.gone))
                else:
                    study.say(check_tools(job, Path(scratch), study.gone))
            except (LaunchError, InternalError, StoppedError) as error:
                study.say(Findings((str(error),)))


if __name__ == "__main__":
    with contextlib.suppress(EOFError):
        main(Path(sys.argv[1]))
    # The study removes this folder too, unless it was killed.
    with contextlib.suppress(OSError):
        os.rmdir(sys.argv[1])
