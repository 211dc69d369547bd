"""How the exercises of each language of Aider's polyglot benchmark are tested."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import field, frozen


@frozen
class Track:
    test: str
    """The command that runs an exercise's tests, in its folder."""
    needs: Mapping[str, str]
    """Each tool, with a command that succeeds where the tool is installed."""
    sources: str | None = None
    """A folder in which the agent may add files to those that it is given."""
    switches: Mapping[str, str] = field(factory=dict)
    """Patterns that turn a test off, each with what takes its place."""
    unused: tuple[str, ...] = ()
    """The files and folders of a build system that `test` does without."""
    libraries: bool = False
    """Whether `install.sh` prepares a folder of libraries for the track."""


TRACKS = {
    "cpp": Track(
        "c++ -std=c++17 -Wall -Wextra -Wpedantic -Werror -pthread -DEXERCISM_RUN_ALL_TESTS "
        '*.cpp "$GG_LIBRARIES/tests-main.o" -o tests && ./tests',
        {"c++": "c++ --version", "Catch": 'test -e "$GG_LIBRARIES/tests-main.o"'},
        unused=("CMakeLists.txt", "test/tests-main.cpp"),
        libraries=True,
    ),
    "go": Track("go test ./...", {"go": "go version"}),
    "java": Track(
        "javac -encoding UTF-8 -cp \"$GG_LIBRARIES/jars/*\" -d classes $(find src -name '*.java') "
        '&& java -ea -cp "classes:$GG_LIBRARIES/jars/*" org.junit.platform.console.ConsoleLauncher '
        "execute --scan-classpath classes --fail-if-no-tests --disable-ansi-colors",
        {"javac": "javac -version", "JUnit": 'ls "$GG_LIBRARIES"/jars/junit-*'},
        sources="src/main/java",
        switches={r"(?m)^[ \t]*@Disabled\b.*\n": ""},
        unused=("build.gradle", "gradle", "gradlew", "gradlew.bat"),
        libraries=True,
    ),
    "javascript": Track(
        'NODE_PATH="$GG_LIBRARIES/node_modules" "$GG_LIBRARIES/node_modules/.bin/jest"',
        {"node": "node --version", "Jest": 'test -e "$GG_LIBRARIES/node_modules/.bin/jest"'},
        switches={r"\bx(test|it|describe)\(": r"\1("},
        libraries=True,
    ),
    "python": Track("python3 -m pytest -q", {"pytest": "python3 -m pytest --version"}),
    "rust": Track(
        "cargo test --test '*' -- --include-ignored",
        {"cargo": "cargo --version"},
        sources="src",
        libraries=True,
    ),
}

ALREADY_PASSING = (
    "go-counter",
    "go-ledger",
    "go-markdown",
    "java-ledger",
    "java-tree-building",
    "javascript-ledger",
)
"""The exercises that ask for a refactoring or for tests, and so pass before any work."""
