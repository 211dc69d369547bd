"""What the model reads when a program fails, and how the turn is filed."""

import pytest

from gg_core import InternalError

HANDLED = 'let error = gg::files::read_file("missing").unwrap_err();'


def failure(turn):
    return turn.error_type, turn.messages[-1].body


def test_a_question_mark_names_the_failed_call_and_its_caller(agent):
    kind, text = failure(
        agent.submit("""use gg::files;
fn load() -> Result<String, gg::ApiError> {
    Ok(files::read_file("missing")?.contents)
}
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let _ = files::read_file("an earlier failure");
    load()?;
    Ok(())
}""")
    )
    assert kind == "program_api_error"
    assert text.startswith("Error: `read_file` failed (not-found): ")
    assert "at load (program.rs:3:8)\n  at main (program.rs:7:5)\n… and " in text


def test_an_older_error_is_not_given_a_newer_one_s_frames(agent):
    kind, text = failure(
        agent.submit("""fn main() -> Result<(), gg::ApiError> {
    let first = gg::files::read_file("first");
    let _ = gg::files::read_file("second");
    first.map(drop)
}""")
    )
    assert kind == "program_api_error"
    assert "called at program.rs:2:17" in text
    assert "program.rs:3" not in text


@pytest.mark.parametrize(
    "source",
    [
        'fn main() { gg::files::read_file("missing").expect("needed"); }',
        'fn main() -> std::io::Result<()> { gg::files::read_file("missing")?; Ok(()) }',
        f"#[derive(Debug)] enum Own {{ Gg(gg::ApiError) }} "
        f"fn main() -> Result<(), Own> {{ {HANDLED} Err(Own::Gg(error)) }}",
    ],
    ids=["expect", "io-error", "own-error"],
)
def test_a_failed_call_is_recognised_however_it_leaves(agent, source):
    kind, text = failure(agent.submit(source))
    assert kind == "program_api_error"
    assert "`read_file` failed (not-found)" in text
    assert "called at program.rs:1:" in text


@pytest.mark.parametrize(
    "ending", ["std::process::ExitCode::FAILURE", 'panic!("something else")'], ids=["exit", "panic"]
)
def test_a_handled_call_that_was_printed_is_not_an_api_error(agent, ending):
    body = f'{HANDLED} eprintln!("Error: {{error:?}}"); {ending}'
    kind, text = failure(agent.submit(f"fn main() -> std::process::ExitCode {{ {body} }}"))
    assert kind == "program_throw"
    assert "`read_file` failed" in text


def test_a_panic_inside_the_library_names_the_program_s_lines(agent):
    kind, text = failure(
        agent.submit("""fn total(bytes: &[u8]) -> u8 {
    bytes.iter().sum()
}
fn main() {
    eprintln!("adding");
    total(&[200, 200]);
}""")
    )
    assert kind == "program_throw"
    assert text.startswith("adding\n\nthread 'main' (1) panicked at library/core/")
    assert "attempt to add with overflow\n  at " in text
    assert "(library/core/src/iter/" in text and "  at total (program.rs:2:18)\n" in text
    assert "  at main (program.rs:6:5)\n" in text
    assert "RUST_BACKTRACE" not in text


def test_a_tail_call_overflows_the_stack_as_in_a_debug_build(agent):
    _, text = failure(agent.submit("fn again() {\n    again()\n}\nfn main() { again() }"))
    assert "call stack exhausted" in text
    assert text.count("(program.rs:2:5)") == 3
    assert "more frames (repeated)" in text


def test_running_out_of_memory_is_told_from_talking_about_it(agent):
    hoard = "fn main() { let mut all = vec![]; loop { all.push(vec![1u8; 1 << 24]); } }"
    kind, text = failure(agent.submit(hoard))
    assert kind == "sandbox_out_of_memory"
    assert "memory allocation of 16777216 bytes failed" in text
    assert "RUST_BACKTRACE" not in text
    talk = (
        'fn rust_oom() { panic!("memory allocation of 8 bytes failed") } fn main() { rust_oom() }'
    )
    assert agent.submit(talk).error_type == "program_throw"


def test_a_cap_below_the_stack_is_out_of_memory(new_agent):
    small = new_agent("rust", limits={"maxMemoryBytes": 4 << 20})
    assert small.submit("fn main() {}").error_type == "sandbox_out_of_memory"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("", "`main` function not found"),
        ("#![feature(never_type)] fn main() {}", "may not be used on the stable release"),
        ('unsafe extern "C" { safe fn absent(); } fn main() { absent() }', "symbol: absent"),
        ('fn main() { compile_error!("linking with `cc` failed"); }', "linking with `cc`"),
        ("#![no_std] fn main() {}", "`#[panic_handler]` function required"),
        ("use rand::Rng; fn main() {}", "unresolved import `rand`"),
        ("fn main() { let unused = 1; let _: u8 = 'a'; }", "expected `u8`, found `char`"),
    ],
)
def test_a_rejection_has_the_cause_and_nothing_of_the_host(agent, source, words):
    kind, text = failure(agent.submit(source))
    assert kind == "compile_error"
    assert words in text
    assert "warning" not in text
    assert "rustlib" not in text


def test_a_forgotten_use_is_not_taken_for_a_missing_package(agent):
    turn = agent.submit('fn main() { fs::read("a"); views::open_text("a", "b"); }')
    assert [message.heading for message in turn.messages] == ["Compiler error"]


def test_of_many_errors_the_first_are_whole_and_the_next_are_located(agent):
    mistakes = "".join(f"    let _: u8 = 'a'; // {number}\n" for number in range(100))
    _, text = failure(agent.submit(f"fn main() {{\n{mistakes}}}"))
    assert "let _: u8 = 'a'; // 3\n" in text
    assert "--> program.rs:18:17\nerror[E0308]" in text
    assert "program.rs:90:" not in text
    assert text.endswith(" more lines")


def test_a_broken_linker_is_not_blamed_on_the_program(agent, monkeypatch, tmp_path):
    monkeypatch.setattr("gg_arm_rust.toolchain.Toolchain.linker", tmp_path / "rust-lld")
    with pytest.raises(InternalError, match="linker"):
        agent.submit("fn main() {}")
