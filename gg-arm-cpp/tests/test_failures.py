import pytest

HEADERS = "".join(
    f"#include <{name}>\n" for name in ("cstdlib", "future", "gg/files.hpp", "stdexcept")
)
FIRST_LINE = HEADERS.count("\n") + 1


def fail(agent, source):
    """Gives the turn, the error's text, and the line of the source that is marked `HERE`."""
    turn = agent.submit(HEADERS + source)
    assert turn.messages[-1].heading == "Runtime error", turn.messages[-1].body
    line = FIRST_LINE + source.partition("HERE")[0].count("\n")
    return turn, turn.messages[-1].body, f"(program.cpp:{line}"


FAULTS = {
    "own_type": (
        "namespace my { template <class> struct Oops {}; }\n"
        "int main() {\n throw my::Oops<int>{}; // HERE\n}",
        "uncaught exception of type my::Oops<int>\n",
    ),
    "text": ('int main() {\n throw "plain text"; // HERE\n}', "of type char const*: plain text"),
    "deep_in_library": (
        '#include <regex>\nint main() {\n std::regex("(a|(b"); // HERE\n}',
        "regex_error",
    ),
    "noexcept": (
        'void f() noexcept {\n throw std::logic_error("boom"); // HERE\n}\nint main() { f(); }',
        "std::logic_error: boom",
    ),
    "static_initializer": (
        'int n = std::stoi("x"); // HERE\nint main() {}',
        "std::invalid_argument: stoi: no conversion",
    ),
    "rethrown": (
        "int main() { try {\n throw 1; // HERE\n} catch (...) {\n throw; } }",
        "of type int",
    ),
    "kept_and_rethrown": (
        "int main() { std::exception_ptr p; try { throw 1; } catch (...) {"
        " p = std::current_exception(); }\n try { throw 2.0; } catch (...) {}\n"
        " std::rethrow_exception(p); // HERE\n}",
        "of type int",
    ),
    "after_many_caught": (
        'int main() { for (int i = 0; i < 5000; i++) try { std::stoi("x"); } catch (...) {}\n'
        ' throw std::range_error("last"); // HERE\n}',
        "std::range_error: last",
    ),
    "handled_call": (
        'int main() { try { gg::files::read_file("no"); } catch (const gg::api_error& e) {\n'
        " throw std::runtime_error(e.code); // HERE\n} }",
        "std::runtime_error: not-found",
    ),
    "array_index": ("int main() { int a[2]{}, i = 2;\n return a[i]; // HERE\n}", "out of bounds"),
    "no_return": ("int f(int n) { if (n) return 1; } // HERE\nint main() { f(0); }", "must return"),
    "large_frame": ("int main() { char a[9 << 20]; a[0] = 1; } // HERE", "stack overflow"),
    "double_free": (
        "int main() { void* p = std::malloc(8); std::free(p);\n std::free(p); // HERE\n}",
        "already freed",
    ),
    "abort": ("int main() {\n std::abort(); // HERE\n}", "Aborted"),
    "deadlock": (
        "int main() { std::promise<int> never;\n never.get_future().get(); // HERE\n}",
        "deadlock",
    ),
}


# A loop makes the arm optimise the program.
LOOP = "\nvoid spin(int n) { while (n--) std::rand(); }"
OPTIMISED_FAULTS = {
    "one_of_two_throws": (
        "#include <vector>\nint main(int n, char**) { std::vector<int> v(n); std::string s;\n"
        " v.at(std::rand() % n) = 1;\n v.at(n + std::rand() % n) = 2; // HERE\n"
        " return v.at(std::rand() % n); }" + LOOP,
        "std::out_of_range",
    ),
    "one_of_two_indexes": (
        "#include <vector>\nint main(int n, char**) { std::vector<int> v(n);\n"
        " v[std::rand() % n] = 1;\n v[n + std::rand() % n] = 2; // HERE\n"
        " return v[std::rand() % n]; }" + LOOP,
        "out of bounds",
    ),
    "one_of_two_divisions": (
        "int main(int n, char**) {\n int a = std::rand() / n;\n"
        " return a / (n - 1); // HERE\n}" + LOOP,
        "division by zero",
    ),
    "tail_recursion": (
        "int again(int n) { return again(n + 1); } // HERE\nint main() { again(0); }" + LOOP,
        "stack overflow",
    ),
}
FAULTS |= OPTIMISED_FAULTS


@pytest.mark.parametrize(("source", "words"), FAULTS.values(), ids=FAULTS)
def test_a_fault_has_words_and_the_programs_line(agent, source, words):
    turn, text, place = fail(agent, source)
    assert turn.error_type == "program_throw"
    assert words in text
    assert place in next(line for line in text.splitlines() if "(program.cpp:" in line)


def test_an_untraced_throw_is_not_given_another_throws_line(agent):
    _, text, _ = fail(
        agent,
        'int main() { for (int i = 0; i < 3000; i++) try { std::stoi("x"); } catch (...) {}\n'
        ' std::stoi("y"); }',
    )
    assert "stoi: no conversion" in text
    assert f"program.cpp:{FIRST_LINE}:" not in text


def test_a_trap_that_the_runtime_cannot_explain_is_still_located(agent):
    turn, text, place = fail(agent, "int main() {\n return *(int*)(1L << 40); // HERE\n}")
    assert turn.error_type == "sandbox_trap"
    assert "out of bounds memory access" in text
    assert place in text


def test_static_data_past_the_cap_is_out_of_memory(agent):
    turn, _, _ = fail(agent, "char big[300 << 20]; int main() { big[1] = 1; }")
    assert turn.error_type == "sandbox_out_of_memory"


def test_a_handled_bad_alloc_does_not_class_a_later_failure(agent):
    turn, _, _ = fail(
        agent,
        "int main() { try { std::string(1 << 30, 'x'); } catch (...) {}\n std::abort(); }",
    )
    assert turn.error_type == "program_throw"


def test_an_unfinished_line_is_printed_before_a_failure(agent):
    turn, _, _ = fail(agent, '#include <cstdio>\nint main() { std::printf("half"); throw 1; }')
    assert turn.logs.startswith("half")
