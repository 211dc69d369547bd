from typing import Any

import attrs
import pytest


def error(turn):
    return turn.messages[-1].body


@pytest.mark.parametrize(
    "source",
    [
        "fun main(args: Array<String>) { SAY }",
        "package a.b\nobject App { @JvmStatic fun main(args: Array<String>) { SAY } }",
        '\ufeff@file:JvmName("Tool")\r\nfun main() {\r\n SAY }',
    ],
)
def test_the_entry_point_is_what_the_jvm_would_call(agent, source):
    turn = agent.submit(source.replace("SAY", 'print("ran")'))
    assert (turn.error_type, turn.logs) == (None, "ran"), error(turn)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("fun helper() {}", "program.kt:1: error: the program declares no fun main()"),
        (
            "fun main() {\n  listOf(1).map { it.javaClass.methods }\n}",
            "program.kt:2: error: method java.lang.Class.getMethods is not available in gg",
        ),
        (
            'fun main() {\n  java.net.URI("a").toURL().readText()\n}',
            "program.kt:2: error: method java.net.URI.toURL is not available in gg",
        ),
    ],
)
def test_what_cannot_run_is_a_located_compiler_error(agent, source, words):
    turn = agent.submit(source)
    assert turn.error_type == "compile_error"
    assert words in error(turn)


def test_a_mistaken_name_in_an_import_is_not_taken_for_a_missing_package(agent):
    turn = agent.submit("import kotlin.math.root\nimport gg.views.*\nfun main() {}")
    assert turn.error_type == "compile_error"
    assert len(turn.messages) == 1


def test_inlined_code_has_its_own_line_and_that_of_its_call(agent):
    turn = agent.submit("""inline fun checked(value: Int, next: (Int) -> Int): Int {
        if (value > 1) throw IllegalStateException("too large")
        return next(value)
    }
    fun main() {
        listOf(1, 2).map { value ->
            checked(value) { it }
        }
    }""")
    assert error(turn).split("\n")[:3] == [
        'Exception in thread "main" java.lang.IllegalStateException: too large',
        "\tat ProgramKt.<inlined>(program.kt:2)",
        "\tat ProgramKt.main(program.kt:7)",
    ]


def test_arguments_go_by_name_and_a_failure_carries_its_code(agent, workspace):
    (workspace / "a.txt").write_text("1\n2\n3\n")
    turn = agent.submit("""import gg.*
    fun main() {
        print(Files.readFile("a.txt", limit = 1).contents + Files.readFile("a.txt", 3, null).kind)
        try { Files.readFile(path = "gone") } catch (e: ApiError) { print(e.code + e.message) }
    }""")
    assert turn.logs == '1\nTEXTnot-found"gone" does not exist', turn.messages


@attrs.frozen
class Leaf:
    size: int
    note: str | None = None


def numbered_tool(number):
    def tool(extra: Any = None) -> Leaf:
        """Grows a leaf."""
        return Leaf(number, extra and repr(extra))

    tool.__name__ = f"grow_{number}"
    return tool


def test_all_of_a_large_module_is_in_reach(new_agent):
    agent = new_agent("kotlin", tools=[numbered_tool(number) for number in range(402)])
    turn = agent.submit("""import gg.Tools
    fun main() {
        print(listOf(Tools.grow0(), Tools.grow401(mapOf("k" to listOf(1, null, 'c')))))
        gg.Views.openDocsView("grow401")
    }""")
    assert turn.logs == "[Leaf(size=0, note=null), Leaf(size=401, note={'k': [1, None, 'c']})]"
    assert "fun Tools.grow401(extra: Any? = null): Tools.Leaf" in turn.messages[0].body


MODULE = """
/**
 * Splits one line.
 * @param separator What stands between cells.
 */
inline fun <T> String.cells(separator: Char = ',', read: (String) -> T) = split(separator).map(read)

/** One row. */
data class Row(/** Counts from 1. */ val number: Int, private val hidden: Int = 0)

private fun helper() = 0
"""


@pytest.mark.parametrize(
    ("header", "package"),
    [
        ("", "lib.csv_tools"),
        ('\ufeff// A comment.\r\n@file:JvmName("Csv")\r\n', "lib.csv_tools"),
        ("/* A licence. */\npackage org.example\n", "org.example"),
    ],
)
def test_a_module_is_documented_and_reached_by_its_page(new_agent, tmp_path, header, package):
    folder = tmp_path / "skills" / "csv_tools"
    folder.mkdir(parents=True)
    (folder / "skill.md").write_text("---\nname: csv_tools\ndescription: Tools.\n---\nText.\n")
    (folder / "skill.kt").write_bytes((header + MODULE).encode())
    agent = new_agent("kotlin", skillsDir=str(folder.parent))

    used = agent.submit('fun main() { gg.Skills.useSkill("csv_tools") }')
    turn = agent.submit(
        f'import {package}.*\nfun main() = print("1,2".cells {{ Row(it.toInt()) }})'
    )

    pages = "\n".join(message.body for message in used.messages)
    assert f"import {package}.*" in pages
    assert "fun <T> String.cells(separator: Char = ',', read: (String) -> T): List<T>" in pages
    assert "What stands between cells." in pages
    assert "helper" not in pages
    assert turn.logs == "[Row(number=1, hidden=0), Row(number=2, hidden=0)]", turn.messages
