"""What a run's commands may do, how they ask for more, and what the model is told of both."""

from __future__ import annotations

import contextlib
import re
import threading
from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias, get_args

from gg_core import ApiError, Caller, PermissionRequest, RunContext

Need: TypeAlias = Literal["network", "git"]
NEEDS: tuple[Need, ...] = get_args(Need)

_PURPOSES = {"network": "use the network", "git": "change a git repository"}
_SYMPTOMS = {
    # Package managers are told to work offline, so they fail in these words and do not hang.
    "network": re.compile(
        r"ENOTCACHED|NO_OFFLINE_|GOPROXY=off|network was disabled|connectivity is disabled"
        r"|--offline was specified|using offline mode|EAI_AGAIN|failure in name resolution"
        r"|Could not resolve host|could not be found in registry index"
    ),
    "git": re.compile(
        r"(\.git/.*|\.lock'|unable to create temporary file): Read-only file system"
        r"|error: could not write index|failed silently: .*\bgit stash"
    ),
}


class Permissions:
    def __init__(self, run: RunContext) -> None:
        self._run, settings = run, run.config.shell
        given = {"network": settings.network, "git": settings.git}
        self.standing = frozenset(need for need in NEEDS if given[need] or run.options.unconfined)
        """What the user allowed at the launch."""
        self.always = self.standing
        """What the user allowed at the launch, or has since allowed for the rest of the run."""
        self._missed: set[Need] = set()
        self._asking = threading.Lock()
        run.closing.callback(self._suggest_flags)

    def obtain(self, caller: Caller, command: str, needs: Iterable[Need]) -> None:
        """Asks for what the run lacks, and raises `denied` unless it is allowed."""
        if not self._lacking(needs):
            return
        # One question at a time, since its answer may settle the next.
        with self._turn_to_ask(caller):
            if not (lacking := self._lacking(needs)):
                return
            what = " or ".join(_PURPOSES[need] for need in lacking)
            if (ask := self._run.front_end.on_permission) is None:
                self._missed.update(lacking)
                raise ApiError(
                    "denied",
                    f"this run may not {what}, and nobody is present to ask; the user can allow "
                    f"it by starting gg with {_flags(lacking)}",
                )
            answer = ask(PermissionRequest(caller.agent.id, command, lacking), caller.stop)
            if answer == "always":
                self.always |= frozenset(lacking)
            elif answer != "once":
                raise ApiError("denied", f"the user did not allow this command to {what}")

    def advice(self, held: frozenset[Need], output: str, *, tried_network: bool) -> list[str]:
        """Returns a note for each permission whose lack seems to have hindered a command."""
        notes = []
        for need in NEEDS:
            if need in held:
                continue
            if _SYMPTOMS[need].search(output) or (need == "network" and tried_network):
                how = f'to ask for that, run it again with "{need}" in `needs`'
                if self._run.front_end.on_permission is None:
                    self._missed.add(need)
                    how += f", though with nobody present only {_flags([need])} can allow it"
                notes.append(f"this command could not {_PURPOSES[need]}; {how}")
        return notes

    def describe(self) -> str:
        """Returns the prompt's paragraph."""
        if self._run.options.unconfined:
            return "Shell commands are not confined: they can use the network and change `.git`."
        written = self._run.config.shell.write
        extra = "".join(f", `{path}`" for path in written)
        network = "can use the network" if "network" in self.standing else "have no network"
        git = "can commit, branch and stash" if "git" in self.standing else "cannot change `.git`"
        if "git" not in self.standing and any(".git" in p.split("/") for p in written):
            git = "can change only the `.git` named here"
        text = f"Shell commands write only to the workspace{extra} and /tmp. "
        text += f"They {network}, and {git}."
        if (lacking := self._lacking(NEEDS, self.standing)) and self._run.front_end.on_permission:
            names = " or ".join(f'"{need}"' for need in lacking)
            text += f" To ask the user for more, put {names} in a command's `needs`."
        return text

    @contextlib.contextmanager
    def _turn_to_ask(self, caller: Caller) -> Iterator[None]:
        while not self._asking.acquire(timeout=0.1):
            caller.stop.check()
        try:
            yield
        finally:
            self._asking.release()

    def _lacking(
        self, needs: Iterable[Need], held: frozenset[Need] | None = None
    ) -> tuple[Need, ...]:
        held = self.always if held is None else held
        return tuple(need for need in NEEDS if need in needs and need not in held)

    def _suggest_flags(self) -> None:
        if missed := self._lacking(self._missed):
            what = " and to ".join(_PURPOSES[need] for need in missed)
            text = f"a command needed to {what}; to allow that, pass {_flags(missed)}"
            self._run.recorder.log("warn", text)


def _flags(needs: Iterable[Need]) -> str:
    return " ".join(f"--shell-{need}" for need in needs)
