"""What is particular to Ruby. The gates hold the rest."""

import pytest


@pytest.fixture
def submit(new_agent):
    agent = new_agent("ruby")
    return lambda source: agent.submit(f'require "gg"\n{source}')


def test_options_are_keywords_and_results_are_data(submit, workspace):
    (workspace / "a.txt").write_text("one\ntwo\n")
    turn = submit('GG::Files.read_file("a.txt", limit: 1) => {contents:}\nprint contents')
    assert turn.logs.strip() == "one"


def test_an_error_has_its_code(submit):
    turn = submit('begin; GG::Files.read_file("no"); rescue GG::ApiError => e; p e.code; end')
    assert turn.logs == '"not-found"\n'


def test_a_backtrace_is_rubys_own_less_the_sdks_frames(submit):
    turn = submit(
        'def load_it = GG::Files.read_file("no")\nbegin; load_it\nrescue; raise "again"; end'
    )
    assert turn.messages[-1].body.split("\n") == [
        "program.rb:4:in '<main>': again (RuntimeError)",
        "program.rb:2:in 'Object#load_it': `read_file` failed (not-found): \"no\" does not exist"
        " (GG::ApiError)",
        "\tfrom program.rb:3:in '<main>'",
        "… and 2 more frames (external code)",
    ]


@pytest.mark.parametrize(
    ("source", "error_type", "words"),
    [
        ("GG::Files.readfile", "program_unknown_name", "undefined method 'readfile'"),
        ("GG::Nothing", "program_unknown_name", "uninitialized constant GG::Nothing"),
        ('require "csv"', "program_unknown_name", "cannot load such file -- csv"),
        ('GG::Views.open_text("a")', "program_throw", "wrong number of arguments"),
        ('GG::Views.open_text("a", 1)', "program_api_error", "invalid-argument"),
        ('GG::Views.open_text("a", "\\xff")', "program_api_error", "invalid-argument"),
        ('raise "\\xff" * 3_000_000', "program_throw", "more chars...)"),
        ("def f = [1].each { f }\nf", "program_throw", "SystemStackError"),
        ("all = []\nloop { all << 'x' * 5000 }", "sandbox_out_of_memory", "allocate memory"),
        ("def f = {a: 1}.each { f }\nf", "sandbox_trap", "wasm trap"),
        ("Thread.new {}", "program_throw", "NotImplementedError"),
        ("`ls`", "program_throw", "program.rb:2"),
    ],
)
def test_each_failure_has_its_type(submit, source, error_type, words):
    turn = submit(source)
    assert turn.error_type == error_type and words in turn.messages[-1].body


def test_large_calls_leave_no_memory_behind(new_agent):
    turn = new_agent("ruby", limits={"maxMemoryBytes": 160 << 20}).submit(
        'require "gg"\nlarge = "x" * 2_000_000\n'
        "100.times { GG::Files.write_file('a', large); GC.start }"
    )
    assert not turn.error, turn.messages[-1].body


def test_a_time_zone_is_refused_and_not_ignored(new_agent):
    turn = new_agent("ruby").submit(
        'ENV["TZ"] = "UTC"\nENV["A"] = "b"\nENV["TZ"] = "Europe/Berlin"'
    )
    assert "program.rb:3" in turn.messages[-1].body
    assert "TZ=Europe/Berlin cannot be set" in turn.messages[-1].body
