"""Exports everything that an arm for another JVM language may import from this one.

docs/arms/jvm.md describes it, and gg-arm-kotlin is built on it.
"""

from gg_arm_java.class_paths import ClassPath
from gg_arm_java.classes import save_unit
from gg_arm_java.daemon import CompilerPool, read_source
from gg_arm_java.diagnostics import find_refusals
from gg_arm_java.failure import locate_timeout, render_failure
from gg_arm_java.jdk import fetch_jars, java_home
from gg_arm_java.running import link_program
from gg_arm_java.sdk import OPERATIONS_PER_CLASS, describe_field
from gg_arm_java.toolchain import Toolchain, install, toolchain_key

__all__ = [
    "OPERATIONS_PER_CLASS",
    "ClassPath",
    "CompilerPool",
    "Toolchain",
    "describe_field",
    "fetch_jars",
    "find_refusals",
    "install",
    "java_home",
    "link_program",
    "locate_timeout",
    "read_source",
    "render_failure",
    "save_unit",
    "toolchain_key",
]
