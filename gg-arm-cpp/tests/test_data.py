"""What the gates for file and data work leave out."""

import pytest


def notices(turn):
    return [message.body for message in turn.messages if message.heading == "Notice"]


def test_a_digest_is_also_made_through_evp(agent):
    turn = agent.submit(
        "#include <openssl/evp.h>\n#include <cstdio>\n"
        "int main() { unsigned char d[EVP_MAX_MD_SIZE]; unsigned n; auto* c = EVP_MD_CTX_new();\n"
        ' EVP_DigestInit_ex(c, EVP_sha256(), nullptr); EVP_DigestUpdate(c, "abc", 3);\n'
        " EVP_DigestFinal_ex(c, d, &n); EVP_MD_CTX_free(c);\n"
        ' std::printf("%u %02x%02x %02x", n, d[0], d[1], d[31]); }'
    )
    assert turn.logs == "32 ba78 ad", turn.messages


def test_a_locale_that_would_format_as_c_does_is_refused(agent):
    turn = agent.submit(
        "#include <clocale>\n#include <cstdlib>\n#include <iostream>\n"
        'int main() { std::locale(""); std::cout << !std::setlocale(LC_ALL, "de_DE.UTF-8")\n'
        ' << std::mbstowcs(nullptr, "é", 0) << std::endl; std::locale("de_DE.UTF-8"); }'
    )
    assert turn.logs.startswith("11\n")
    assert "failed to construct for de_DE.UTF-8" in turn.messages[-1].body


@pytest.mark.parametrize("header", ["stacktrace", "gg/nothing.hpp"])
def test_only_another_library_s_header_is_a_missing_package(agent, header):
    turn = agent.submit(f"#include <{header}>\nint main() {{}}")
    assert (turn.error_type, notices(turn)) == ("compile_error", [])


def test_popen_is_pointed_to_the_shell(agent):
    turn = agent.submit('#include <cstdio>\nint main() { popen("ls", "r"); }')
    assert "shell::run" in notices(turn)[0]


def test_a_timeout_in_an_inlined_library_loop_names_the_call(new_agent):
    turn = new_agent("cpp", limits={"timeoutSecs": 0.3}).submit(
        "#include <algorithm>\n#include <ranges>\nint main(int n, char**) {\n"
        " for (int i = 0; i < n; i++)\n"
        "  n = *std::ranges::find_if(std::views::iota(1UL), [](auto x) { return x * x == 2; });\n"
        " return n; }"
    )
    assert "(program.cpp:5" in turn.messages[-1].body
