"""gg's Python API. Arm authors use `gg_core.arm` instead."""

from gg_core.agent import events
from gg_core.agent.api import execute, open_run, resume, run, setup
from gg_core.agent.config import Config, Options, Profile
from gg_core.agent.configuring import read_document
from gg_core.agent.events import Outcome, Summary, Turn
from gg_core.agent.loop import Agent
from gg_core.agent.model import (
    ARGUMENT_DESCRIPTION,
    TOOL_ARGUMENT,
    TOOL_NAME,
    Model,
    ModelError,
    Request,
    Response,
    Usage,
    WindowOverflowError,
)
from gg_core.agent.plugins import Plugins, Setting, installed_plugins
from gg_core.agent.record import find_record, read_record, runs_folder
from gg_core.agent.resume import restore_agent
from gg_core.agent.run import Run
from gg_core.agent.script import Script
from gg_core.arm.hookspecs import hookimpl
from gg_core.cli.running import language_option, sandbox_options, settings_from
from gg_core.cli.text import print_log, printable
from gg_core.host.awaiting import wait_for
from gg_core.membrane.table import BoundModule
from gg_core.operations.caller import Caller, ShellSettings
from gg_core.operations.effects import AtClose
from gg_core.operations.shell import run as run_command
from gg_core.operations.toolbox import Toolbox
from gg_core.operations.workspace.reading import picture_from
from gg_core.operations.workspace.text import decode
from gg_core.schema.failures import ApiError, InternalError, LaunchError, StoppedError
from gg_core.schema.naming import Scope
from gg_core.schema.stop import Stop
from gg_core.window.items import Band, Message, Picture, Reply, Result, Submission
from gg_core.window.window import Change, Window

__all__ = [
    "ARGUMENT_DESCRIPTION",
    "TOOL_ARGUMENT",
    "TOOL_NAME",
    "Agent",
    "ApiError",
    "AtClose",
    "Band",
    "BoundModule",
    "Caller",
    "Change",
    "Config",
    "InternalError",
    "LaunchError",
    "Message",
    "Model",
    "ModelError",
    "Options",
    "Outcome",
    "Picture",
    "Plugins",
    "Profile",
    "Reply",
    "Request",
    "Response",
    "Result",
    "Run",
    "Scope",
    "Script",
    "Setting",
    "ShellSettings",
    "Stop",
    "StoppedError",
    "Submission",
    "Summary",
    "Toolbox",
    "Turn",
    "Usage",
    "Window",
    "WindowOverflowError",
    "decode",
    "events",
    "execute",
    "find_record",
    "hookimpl",
    "installed_plugins",
    "language_option",
    "open_run",
    "picture_from",
    "print_log",
    "printable",
    "read_document",
    "read_record",
    "restore_agent",
    "resume",
    "run",
    "run_command",
    "runs_folder",
    "sandbox_options",
    "settings_from",
    "setup",
    "wait_for",
]
