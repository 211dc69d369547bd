"""Describes the arm. Its hooks call the files beside this one."""

from collections.abc import Iterator
from pathlib import Path

from gg_arm_python.naming import NAMING
from gg_core import Caller, Problem, PromptSection, Run, RunContext, Setting
from gg_core.arm import ArmInfo, hookimpl, package_hooks

PROMPT = """\
A program is a Python 3.14 script: top-level statements, with no entry point. It starts with \
`import gg`, and imports whatever else it uses. A failed gg call raises `gg.ApiError`. Results are \
dataclasses. A loaded code module is reached with `from lib import NAME`.

The standard library and `yaml` are there, without threads, processes or sockets, and \
`sys.maxsize` is 2**31 - 1. `open` and `pathlib` can read the workspace, and write only in /tmp.
"""

INFO = ArmInfo("python", "Python", (".py",), NAMING, PROMPT, api_version=1, preferred=True)

PACKAGES = Setting("packages", tuple[str, ...], "agent")

globals().update(package_hooks(__name__, INFO))


class _Installed(dict[tuple[str, ...], tuple[Path, str]]):
    """Maps each list of packages in a run to its folder, and to that folder's path in the guest."""


@hookimpl
def gg_register_settings() -> list[Setting[tuple[str, ...]]]:
    return [PACKAGES]


@hookimpl
def gg_check_config(run: RunContext) -> Iterator[Problem]:
    for name, profile in run.config.agents.items():
        if PACKAGES.of(profile) and profile.language not in (None, INFO.id):
            yield f"agents.{name}.packages", "only the python arm takes packages"


@hookimpl
def gg_start_run(run: Run) -> _Installed:
    """Installs every profile's packages now, so that a mistake refuses the launch."""
    installed, config = _Installed(), run.context.config
    for wanted in filter(None, map(PACKAGES.of, config.agents.values())):
        from gg_arm_python import packages

        runtime = run.arms.runtime(INFO.id)
        folder = packages.install(wanted, config, runtime.sdk, runtime.host)
        installed[wanted] = folder, packages.MOUNT
    return installed


@hookimpl
def gg_program_folders(caller: Caller) -> Iterator[tuple[Path, str]]:
    if wanted := _packages_of(caller):
        yield caller.run.instance(_Installed)[wanted]


@hookimpl
def gg_prompt_sections(caller: Caller) -> Iterator[PromptSection]:
    if wanted := _packages_of(caller):
        names = ", ".join(Path(each).name for each in wanted)
        yield PromptSection(f"A program can also import these packages: {names}.")


def _packages_of(caller: Caller) -> tuple[str, ...] | None:
    return PACKAGES.of(caller.agent.profile) if caller.language.info.id == INFO.id else None
