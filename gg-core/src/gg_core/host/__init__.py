"""The machine that gg runs on: its cache, downloads, confined processes and their output."""

from gg_core.host.awaiting import wait_for
from gg_core.host.cache import progress
from gg_core.host.confinement import AGENT_FOLDERS, SYSTEM_PATH, confine, proven_bubblewrap
from gg_core.host.mounts import MADE, SYSTEM, Access, own_folders, trace, within
from gg_core.host.processes import run_process
from gg_core.host.text import BOM, decode, likely_encodings, printable
from gg_core.host.trimming import counted, cut_line, trim

__all__ = [
    "AGENT_FOLDERS",
    "BOM",
    "MADE",
    "SYSTEM",
    "SYSTEM_PATH",
    "Access",
    "confine",
    "counted",
    "cut_line",
    "decode",
    "likely_encodings",
    "own_folders",
    "printable",
    "progress",
    "proven_bubblewrap",
    "run_process",
    "trace",
    "trim",
    "wait_for",
    "within",
]
