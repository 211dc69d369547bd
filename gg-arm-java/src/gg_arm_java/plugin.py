"""Describes the arm. Its hooks call the files beside this one."""

from gg_arm_java.naming import NAMING
from gg_core.arm import ArmInfo, Host, hookimpl, package_hooks

PROMPT = """\
A program is one Java 25 source file with a class that declares `main`; the class may have any \
name. Each gg module is a class of static methods: `import gg.Views;`, then \
`Views.openText("label", "body")`. Its records and enums are nested in it, as in \
`Files.FileRead`, and a record's fields are methods: `Files.readFile("a.txt").contents()`. \
Optional arguments go through overloads. Integers are `long`. A failed call throws the unchecked \
`gg.ApiError`, whose `code()` is a string such as "not-found".

The JDK's own java.lang, java.util, java.io, java.nio, java.math, java.text, java.time and \
javax.xml are there, with java.util.zip and MessageDigest, but not reflection, processes or the \
network. For JSON there is Gson, in which `JsonParser.parseString` is far quicker than `fromJson`. \
Java's own file API can read the workspace, but writes only under /tmp; write \
`java.nio.file.Files` in full if you import `gg.Files`. Threads run one after another.\
"""

INFO = ArmInfo("java", "Java", (".java",), NAMING, PROMPT, api_version=1)

globals().update(package_hooks(__name__, INFO))


@hookimpl
def gg_install_toolchain(host: Host) -> None:
    """Installs the toolchain and starts the JVM, which warms up while the run begins."""
    from gg_arm_java.daemon import POOL

    POOL.start(host)
