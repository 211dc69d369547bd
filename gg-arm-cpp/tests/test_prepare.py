import re
import subprocess

import pytest

from gg_arm_cpp.clang import zig
from gg_arm_cpp.naming import NAMING
from gg_arm_cpp.toolchain import install


def rejection(agent, source):
    turn = agent.submit(source)
    assert turn.error_type == "compile_error"
    return turn.messages[-1].body


def test_a_template_error_keeps_the_programs_lines_and_counts_the_rest(agent):
    text = rejection(
        agent,
        "#include <algorithm>\n#include <iostream>\n#include <vector>\n"
        "struct Row { int n; };\n"
        "int main() {\n"
        "    std::vector<Row> rows(2);\n"
        "    std::sort(rows.begin(), rows.end());\n"
        "    std::cout << rows[0];\n"
        "}\n",
    )
    assert "error: invalid operands to binary expression ('const Row' and 'const Row')" in text
    assert "program.cpp:7:10: note: in instantiation of" in text
    assert "program.cpp:8:15: error:" in text
    assert int(re.search(r"… and (\d+) more lines$", text)[1]) > 200
    assert len(text.splitlines()) < 20
    assert str(install().headers) not in text


def test_a_wrong_call_shows_the_sdks_declaration(agent):
    text = rejection(agent, '#include <gg/views.hpp>\nint main() { gg::views::open_text("a"); }')
    assert "program.cpp:2:" in text
    assert "open_text(std::string_view label, std::string_view body)" in text


@pytest.mark.parametrize("name", ["std::regex", "std::ifstream", "gg::files::FileRead"])
def test_a_precompiled_name_is_not_in_scope_without_its_header(agent, name):
    text = rejection(agent, f"#include <cstdlib>\nint main() {{ {name} unused; }}")
    assert text.startswith("program.cpp:2:")
    assert "module" not in text


@pytest.mark.parametrize(
    ("source", "symbol"),
    [
        ("int helper() { return 1; }", "main"),
        ("int declared();\nint main() { return declared(); }", "declared()"),
        ('#include <cstdlib>\nint main() { std::system("ls"); }', "system"),
    ],
)
def test_a_missing_definition_is_a_compiler_error(agent, source, symbol):
    assert rejection(agent, source).endswith(f"undefined symbol: {symbol}")


def test_a_program_may_specialize_a_precompiled_instance(agent):
    turn = agent.submit(
        "#include <cstdio>\n#include <vector>\n"
        'template <> constexpr void std::vector<double>::pop_back() { std::puts("mine"); }\n'
        "int main() { std::vector<double>{1}.pop_back(); }"
    )
    assert (turn.error, turn.logs) == (None, "mine\n")


def test_a_global_may_have_the_name_of_a_function_that_it_did_not_include(agent):
    turn = agent.submit(
        "#include <iostream>\nint index = 1, link = 2, write = 3;\n"
        'int main() { std::cout << index << link << write << "\\5index" + 1; }'
    )
    assert (turn.error, turn.logs) == (None, "123index")


def test_a_macro_that_exhausts_clang_is_the_programs_mistake(agent, monkeypatch):
    monkeypatch.setattr("gg_core.host.usage.MAX_COMPILER_BYTES", 256 << 20)
    source = "#define A(x) x x x x x x x x x x\n#define B(x) A(A(A(A(A(A(x))))))\nB(B(int;))"
    assert rejection(agent, source) == "gg stopped clang at its limit of 0.25 GiB of memory."


def test_an_impossibly_large_array_is_the_programs_mistake(agent):
    text = rejection(agent, "int table[100000][100000];\nint main() { table[1][1] = 1; }")
    assert text.startswith("LLVM ERROR: out of memory")


def test_a_program_may_replace_operator_new(agent):
    turn = agent.submit(
        "#include <cstdio>\n#include <cstdlib>\n#include <vector>\nlong bytes;\n"
        "void* operator new(std::size_t n) { bytes += n; return std::malloc(n); }\n"
        'int main() { bytes = 0; std::vector<int> v(5); std::printf("%ld", bytes); }'
    )
    assert (turn.error, turn.logs) == (None, "20")


def test_streams_read_the_workspace_and_nothing_more(agent, workspace, tmp_path):
    (workspace / "in.txt").write_text("inside")
    (tmp_path / "out.txt").write_text("outside")
    turn = agent.submit(
        "#include <fstream>\n#include <iostream>\n"
        'int main() { std::cout << std::ifstream("in.txt").rdbuf()'
        ' << !std::ifstream("../out.txt") << !std::ofstream("new.txt"); }'
    )
    assert turn.logs == "inside11"
    assert not (workspace / "new.txt").exists()


def test_every_macro_that_could_hide_a_name_is_reserved():
    headers = ("bits/stdc++.h", "dirent.h", "fcntl.h", "sys/stat.h", "sys/time.h", "unistd.h")
    command = [zig(), "clang", *install().flags, *(f"-include{name}" for name in headers)]
    listing = subprocess.check_output([*command, "-dM", "-E", "-xc++", "/dev/null"], text=True)
    macros = re.findall(r"(?m)^#define ([a-z][a-z0-9_]*)\b ?(.*)", listing)
    # A macro that stands for itself is harmless, and the large-file aliases name no tool.
    hiding = {name for name, body in macros if body != name and "64" not in name}
    assert "assert" in hiding
    assert hiding <= NAMING.reserved
