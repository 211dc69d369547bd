"""Describes the arm. Its hooks call the files beside this one."""

from gg_arm_kotlin.naming import NAMING
from gg_core.arm import ArmInfo, Host, hookimpl, package_hooks

PROMPT = """\
A program is one Kotlin 2.4 source file for the JVM, with a `fun main()`. Each gg module is an \
object: `import gg.Views`, then `Views.openText("label", "body")`. Its data classes and enums are \
nested in it, as in `Files.FileRead`. Pass optional arguments by name: \
`Files.readFile("a.txt", limit = 20).contents`. Integers are `Long`, and what may be absent is \
nullable. A failed call throws `gg.ApiError`, whose `code` is a string such as "not-found".

Kotlin's standard library is there, with the JDK's java.util, java.io, java.nio, java.math, \
java.text, java.time, java.util.zip, javax.xml and MessageDigest, but not kotlinx, reflection, \
processes or the network. For JSON there is Gson, in which `JsonParser.parseString` is far quicker \
than `fromJson`. `java.io.File` can read the workspace, but writes only under /tmp. Threads run \
one after another.\
"""

INFO = ArmInfo("kotlin", "Kotlin", (".kt",), NAMING, PROMPT, api_version=1)

globals().update(package_hooks(__name__, INFO))


@hookimpl
def gg_install_toolchain(host: Host) -> None:
    """Installs the toolchain and starts the JVM, which warms up while the run begins."""
    from gg_arm_kotlin.daemon import POOL

    POOL.start(host)
