"""Everything that an arm may import from gg-core. `hookspecs` is the place to start."""

from gg_core.arm.comments import Comment, read_comment, write_comment
from gg_core.arm.daemons import Daemon, DaemonPool
from gg_core.arm.diagnostics import Diagnostics
from gg_core.arm.failures import FrameOrigin, fold_frames, read_ending, render_backtrace
from gg_core.arm.hookspecs import hookimpl
from gg_core.arm.host import Host
from gg_core.arm.literals import LiteralWriter, quote
from gg_core.arm.messages import (
    API_VERSION,
    ArmInfo,
    CodeModule,
    Program,
    Rejection,
    Sdk,
    ToolchainStatus,
)
from gg_core.arm.package import package_hooks
from gg_core.arm.templates import render_template
from gg_core.host.cache import cache_path, cached, digest, is_cached, progress
from gg_core.host.installing import CondaEnvironment, check_sha256, run_installer
from gg_core.host.processes import Completed, kill_process
from gg_core.host.trimming import counted, external_frames, trim
from gg_core.schema.catalogue import (
    FailureDoc,
    FunctionDoc,
    MemberDoc,
    ModuleDoc,
    SignatureDoc,
    TypeDoc,
    split_brief,
)
from gg_core.schema.execution import Executable, Execution, Frame, Guest, Trap
from gg_core.schema.failures import CODES, ErrorType, Failure, InternalError, LaunchError, Refusal
from gg_core.schema.naming import Naming, camel, pascal, snake
from gg_core.schema.table import Invocation, Module, Operation, Raises
from gg_core.schema.types import (
    Enum,
    Field,
    Json,
    ListOf,
    MapOf,
    Maybe,
    Record,
    Scalar,
    Type,
    Variant,
)

__all__ = [
    "API_VERSION",
    "CODES",
    "ArmInfo",
    "CodeModule",
    "Comment",
    "Completed",
    "CondaEnvironment",
    "Daemon",
    "DaemonPool",
    "Diagnostics",
    "Enum",
    "ErrorType",
    "Executable",
    "Execution",
    "Failure",
    "FailureDoc",
    "Field",
    "Frame",
    "FrameOrigin",
    "FunctionDoc",
    "Guest",
    "Host",
    "InternalError",
    "Invocation",
    "Json",
    "LaunchError",
    "ListOf",
    "LiteralWriter",
    "MapOf",
    "Maybe",
    "MemberDoc",
    "Module",
    "ModuleDoc",
    "Naming",
    "Operation",
    "Program",
    "Raises",
    "Record",
    "Refusal",
    "Rejection",
    "Scalar",
    "Sdk",
    "SignatureDoc",
    "ToolchainStatus",
    "Trap",
    "Type",
    "TypeDoc",
    "Variant",
    "cache_path",
    "cached",
    "camel",
    "check_sha256",
    "counted",
    "digest",
    "external_frames",
    "fold_frames",
    "hookimpl",
    "is_cached",
    "kill_process",
    "package_hooks",
    "pascal",
    "progress",
    "quote",
    "read_comment",
    "read_ending",
    "render_backtrace",
    "render_template",
    "run_installer",
    "snake",
    "split_brief",
    "trim",
    "write_comment",
]
