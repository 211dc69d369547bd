"""Launches a trial's run, and runs its task's commands in the same confined shell."""

from __future__ import annotations

import contextlib
import copy
import os
import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import gg_core
from gg_core import Caller, LaunchError, Run, Stop, events
from gg_core.arm import Json, trim
from gg_core.host import within
from gg_lab.study.bundles import unpack
from gg_lab.study.messages import Judged
from gg_lab.study.plan import Trial
from gg_lab.study.tasks import Task

_USERS_STATE = gg_core.runs_folder().parent


def launch(
    trial: Trial,
    workspace: Path,
    scratch: Path,
    unconfined: bool,
    *,
    recorded: bool = True,
    on_event: Callable[[events.Event], None] | None = None,
    plugins: gg_core.Plugins | None = None,
) -> Run:
    config = copy.deepcopy(dict(trial.setup.config))
    for (profile, key), bundle in trial.setup.folders.items():
        config["agents"][profile][key] = str(unpack(bundle, fresh_folder(scratch)))
    for profile in config["agents"].values():
        # The user's own skills would make a result depend on who ran the study.
        profile.setdefault("findSkills", False)
    run = gg_core.open_run(
        workspace,
        config=config,
        shell=_libraries(trial.task),
        unconfined=unconfined,
        records=scratch,
        recorded=recorded,
        on_event=on_event,
        plugins=plugins,
    )
    shell = run.context.config.shell
    # gg hides only the state folder that is in use, which here is the trial's.
    if within(_USERS_STATE, (*shell.read, *shell.write)):
        with run:
            raise LaunchError(f"[config.shell] would show trials your own runs, in {_USERS_STATE}")
    return run


def run_check(trial: Trial, workspace: Path, scratch: Path, unconfined: bool, stop: Stop) -> Judged:
    """Runs the command in the agent's own shell, which can now also read the check's files."""
    task = trial.task
    workspace.chmod(0o700)  # The agent may have taken away the right to enter it.
    files = unpack(task.check, fresh_folder(scratch))
    with task_shell(task, trial.setup.config, workspace, unconfined, stop, files) as caller:
        done = caller.call("shell.run", command=task.command, timeout_secs=task.timeout_secs)
    output = (done["stdout"] + done["stderr"]).replace(str(files), "$GG_CHECK")
    output = trim(output.replace(str(workspace), ".").strip(), max_lines=40)
    if done["timed_out"]:
        return Judged("failed", f"the check took over {task.timeout_secs:g} s", output)
    if status := done["exit_code"]:
        return Judged("failed", f"the check ended with status {status}", output)
    return Judged("passed", "the check passed", output)


@contextlib.contextmanager
def task_shell(
    task: Task,
    config: Mapping[str, Json],
    workspace: Path,
    unconfined: bool,
    stop: Stop,
    check_files: Path | None = None,
) -> Iterator[Caller]:
    """Gives a caller that holds the shell. It has the trial's mode, so it needs no other arm."""
    main = config["agents"]["main"]
    profile = {key: main[key] for key in ("language", "mode") if key in main}
    # A relative entry would let a file that the agent wrote stand in for one of the check's tools.
    path = ":".join(filter(os.path.isabs, os.get_exec_path()))
    shell = config.get("shell", {})
    if isinstance(shell, dict) and isinstance(shell.get("env", []), list):
        shell = {**shell, "env": [f"PATH={path}", *shell.get("env", ())]}
    added = _libraries(task)
    if check_files:
        added += gg_core.ShellSettings(read=[str(check_files)], env=[f"GG_CHECK={check_files}"])
    with gg_core.open_run(
        workspace,
        config={"shell": shell, "agents": {"main": {**profile, "findSkills": False}}},
        shell=added,
        plugins=gg_core.Plugins(without=["checkpoints"]),
        unconfined=unconfined,
        recorded=False,
    ) as run:
        yield run.agent(stop=stop).caller


def fresh_folder(scratch: Path) -> Path:
    return Path(tempfile.mkdtemp(dir=scratch))


def _libraries(task: Task) -> gg_core.ShellSettings:
    """Returns the shell's access to a task's libraries. `needs` reports a missing folder."""
    if not task.libraries:
        return gg_core.ShellSettings()
    read = [task.libraries] if os.path.isdir(task.libraries) else []
    return gg_core.ShellSettings(read=read, env=[f"GG_LIBRARIES={task.libraries}"])
