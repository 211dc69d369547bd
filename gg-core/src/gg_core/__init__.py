"""gg's Python API, for applications and plugins. Arm authors use `gg_core.arm` instead."""

from gg_core.agent.api import execute, open_session, resume, run, run_async, setup
from gg_core.agent.asking import ASSUMED_WINDOW
from gg_core.agent.attachments import Attachment
from gg_core.agent.caller import (
    MAX_PROGRAM_BYTES,
    MAX_PROGRAMS_PER_TURN,
    AgentChanges,
    AgentInfo,
    Caller,
    Language,
)
from gg_core.agent.compaction import ARCHIVE
from gg_core.agent.context import FrontEnd, Permission, PermissionRequest, RunContext
from gg_core.agent.effects import AtClose, Compaction, Ending, HandOver, OnUse
from gg_core.agent.launch import open_run
from gg_core.agent.loop import Agent
from gg_core.agent.model import (
    SUBMIT_PROGRAM,
    TOOL_ARGUMENT,
    TOOL_NAME,
    Model,
    ModelError,
    Request,
    Response,
    Tool,
    WindowOverflowError,
)
from gg_core.agent.plugins import Plugins, installed_plugins
from gg_core.agent.prompt import MessageHeading, PromptParts, PromptSection
from gg_core.agent.resume import restore_agent
from gg_core.agent.run import Run
from gg_core.agent.script import Script, read_program
from gg_core.agent.session import Session
from gg_core.agent.turn import Mode, Progress
from gg_core.arm.hookspecs import hookimpl
from gg_core.config.mistakes import unknown_name, unknown_operation
from gg_core.config.reading import read_document
from gg_core.config.shape import MAIN, Config, Options, Problem, Profile, Setting
from gg_core.config.shell import ShellSettings
from gg_core.membrane.describing import NAMES_FUNCTION
from gg_core.membrane.table import BoundModule, Table
from gg_core.membrane.toolbox import Toolbox
from gg_core.record import events
from gg_core.record.events import Outcome, Summary, Turn
from gg_core.record.files import find_record, read_record, runs_folder
from gg_core.record.state import Section, State
from gg_core.schema.execution import Attempt, Limits
from gg_core.schema.failures import (
    ApiError,
    Code,
    InternalError,
    LaunchError,
    StoppedError,
    check_size,
)
from gg_core.schema.naming import Scope
from gg_core.schema.stop import Stop
from gg_core.schema.usage import Usage
from gg_core.window.items import (
    MAX_PICTURE_BYTES,
    MAX_TEXT_VIEW_BYTES,
    Band,
    Item,
    Message,
    Picture,
    Reply,
    Result,
    Submission,
    picture_from,
    picture_type,
)
from gg_core.window.window import Change, Window

__all__ = [
    "ARCHIVE",
    "ASSUMED_WINDOW",
    "MAIN",
    "MAX_PICTURE_BYTES",
    "MAX_PROGRAMS_PER_TURN",
    "MAX_PROGRAM_BYTES",
    "MAX_TEXT_VIEW_BYTES",
    "NAMES_FUNCTION",
    "SUBMIT_PROGRAM",
    "TOOL_ARGUMENT",
    "TOOL_NAME",
    "Agent",
    "AgentChanges",
    "AgentInfo",
    "ApiError",
    "AtClose",
    "Attachment",
    "Attempt",
    "Band",
    "BoundModule",
    "Caller",
    "Change",
    "Code",
    "Compaction",
    "Config",
    "Ending",
    "FrontEnd",
    "HandOver",
    "InternalError",
    "Item",
    "Language",
    "LaunchError",
    "Limits",
    "Message",
    "MessageHeading",
    "Mode",
    "Model",
    "ModelError",
    "OnUse",
    "Options",
    "Outcome",
    "Permission",
    "PermissionRequest",
    "Picture",
    "Plugins",
    "Problem",
    "Profile",
    "Progress",
    "PromptParts",
    "PromptSection",
    "Reply",
    "Request",
    "Response",
    "Result",
    "Run",
    "RunContext",
    "Scope",
    "Script",
    "Section",
    "Session",
    "Setting",
    "ShellSettings",
    "State",
    "Stop",
    "StoppedError",
    "Submission",
    "Summary",
    "Table",
    "Tool",
    "Toolbox",
    "Turn",
    "Usage",
    "Window",
    "WindowOverflowError",
    "check_size",
    "events",
    "execute",
    "find_record",
    "hookimpl",
    "installed_plugins",
    "open_run",
    "open_session",
    "picture_from",
    "picture_type",
    "read_document",
    "read_program",
    "read_record",
    "restore_agent",
    "resume",
    "run",
    "run_async",
    "runs_folder",
    "setup",
    "unknown_name",
    "unknown_operation",
]
