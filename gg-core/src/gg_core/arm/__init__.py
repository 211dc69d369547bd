"""Everything that an arm may import from gg-core. `hookspecs` is the place to start."""

from gg_core.arm.hookspecs import hookimpl
from gg_core.arm.host import Host
from gg_core.arm.messages import (
    API_VERSION,
    ArmInfo,
    CodeModule,
    Program,
    Rejection,
    Sdk,
    ToolchainStatus,
)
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
from gg_core.schema.failures import CODES, ErrorType, Failure, InternalError, LaunchError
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
    "Completed",
    "CondaEnvironment",
    "Enum",
    "ErrorType",
    "Executable",
    "Execution",
    "Failure",
    "FailureDoc",
    "Field",
    "Frame",
    "FunctionDoc",
    "Guest",
    "Host",
    "InternalError",
    "Invocation",
    "Json",
    "LaunchError",
    "ListOf",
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
    "hookimpl",
    "is_cached",
    "kill_process",
    "pascal",
    "progress",
    "render_template",
    "run_installer",
    "snake",
    "split_brief",
    "trim",
]
