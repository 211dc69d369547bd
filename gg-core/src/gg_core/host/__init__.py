"""The machine that gg runs on: its cache, downloads, confined processes and their output."""

from gg_core.host.awaiting import wait_for
from gg_core.host.cache import digest, progress, remove_tree
from gg_core.host.confinement import (
    AGENT_FOLDERS,
    SYSTEM_PATH,
    bubblewrapped,
    confine,
    proven_bubblewrap,
)
from gg_core.host.folders import cache_folder
from gg_core.host.mounts import (
    EMPTY,
    HOME,
    SYSTEM,
    Access,
    Mounts,
    mount_options,
    mount_table,
    own_folders,
    trace,
    within,
)
from gg_core.host.processes import Launch, kill_process, run_process, start_process
from gg_core.host.scratch import locked, scratch_folder
from gg_core.host.text import BOM, decode, likely_encodings, printable
from gg_core.host.trimming import counted, cut_line, trim
from gg_core.host.usage import MEMORY_SHARE, counters, memory_bytes, process_tree

__all__ = [
    "AGENT_FOLDERS",
    "BOM",
    "EMPTY",
    "HOME",
    "MEMORY_SHARE",
    "SYSTEM",
    "SYSTEM_PATH",
    "Access",
    "Launch",
    "Mounts",
    "bubblewrapped",
    "cache_folder",
    "confine",
    "counted",
    "counters",
    "cut_line",
    "decode",
    "digest",
    "kill_process",
    "likely_encodings",
    "locked",
    "memory_bytes",
    "mount_options",
    "mount_table",
    "own_folders",
    "printable",
    "process_tree",
    "progress",
    "proven_bubblewrap",
    "remove_tree",
    "run_process",
    "scratch_folder",
    "start_process",
    "trace",
    "trim",
    "wait_for",
    "within",
]
