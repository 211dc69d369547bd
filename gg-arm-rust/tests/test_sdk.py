"""The SDK as programs use it, over gg's own operations and over awkward ones."""

import enum
from typing import Any, Literal

import attrs
import pytest

from gg_arm_rust import sdk
from gg_core import Toolbox
from gg_core.arm import Invocation

HOSTILE = 'Ends "here" */ \\ \r fn main() {} \u202e \0\n# Errors\n* `fake` - no\n```\n/// ```'


class Mood(enum.Enum):
    SELF = "self"
    ODD = 'qu"ote\\\n\u202e'


@attrs.frozen
class Result:
    type: Mood
    value: Any
    scores: dict[str, list[float | None]]
    note: str | None = None


@attrs.frozen
class MatchOptions:
    depth: int


def match(result: Result, options: MatchOptions, loop: Literal["a", "b"] = "a") -> Result:
    return attrs.evolve(result, note=f"{options.depth} {loop}")


def match_with(ratio: float | None = None) -> str:
    return repr(ratio)


def nested(depth: int) -> Any:
    return [nested(depth - 1)] if depth else []


def filler(number):
    def function(words: list[str]) -> int:
        return number + len(words)

    function.__name__ = f"filler_{number}"
    return function


match.__doc__ = f"Matches.\n\n{HOSTILE}"


@pytest.fixture
def awkward(new_agent):
    """The same tools as a small module and as a large one, which are rendered differently."""
    functions = [match, match_with, nested]
    large = Toolbox("large", "Many tools.", [*map(filler, range(sdk.LARGE_MODULE)), match])
    return new_agent("rust", tools=[Toolbox("std", "Awkward tools.", functions), large])


def test_options_records_and_errors(agent, workspace, shown):
    (workspace / "a.txt").write_text("one\ntwo\nthree\n")
    turn = agent.submit("""use gg::files::{self, FileKind, ReadFileOptions};
fn main() -> Result<(), gg::ApiError> {
    let options = ReadFileOptions { offset: Some(2), ..Default::default() };
    let read = files::read_file_with("a.txt", options)?;
    assert!(read.kind == FileKind::Text && read.kind == "text");
    assert_eq!(serde_json::json!(read)["total_lines"], 3);
    let error = files::read_file("../outside").unwrap_err();
    assert!(error.code == "denied" && error.operation == "files.read_file");
    assert_eq!(error.to_string(), format!("`read_file` failed (denied): {}", error.message));
    gg::views::open_text("rest", &read.contents)
}""")
    assert shown(turn) == {"View: rest": "two\nthree\n"}


def test_a_function_or_any_spelling_of_its_name_opens_its_documentation(agent, shown):
    turn = agent.submit("""use gg::{docs, files, shell, views};
fn main() -> Result<(), gg::ApiError> {
    views::open_docs_view(files::read_file_with)?;
    views::open_docs_view(docs::close_all)?;
    views::open_docs_view("shell::run")?;
    views::open_docs_view(&String::from("edit_file"))
}""")
    pages = shown(turn)
    keys = ("files.read_file", "docs.close_all", "shell.run", "files.edit_file", "ApiError")
    assert {f"Documentation: gg.{key}" for key in keys} <= set(pages)
    assert pages["Documentation: gg.files.read_file"].startswith(
        "pub fn read_file(path: &str) -> Result<FileRead, ApiError>\n"
        "pub fn read_file_with(path: &str, options: ReadFileOptions) -> Result<FileRead, ApiError>"
    )


def test_awkward_names_stay_distinct_and_values_survive(awkward, shown):
    turn = awkward.submit(r"""use gg::{large, std as tools};
fn main() -> Result<(), gg::ApiError> {
    let sent = tools::Result_ {
        type_: tools::Mood::QuOte,
        value: serde_json::json!({"a": [null, 9007199254740992_i64, "\u{0}🦀"]}),
        scores: [("".into(), vec![Some(5e-324), None, Some(0.1 + 0.2)])].into(),
        note: None,
    };
    let options = tools::MatchOptions_ { loop_: Some(tools::Loop::B) };
    let back = tools::match_with_(&sent, &tools::MatchOptions { depth: -3 }, options)?;
    assert_eq!(back, tools::Result_ { note: Some("-3 b".into()), ..sent.clone() });
    assert_eq!(large::match_(&sent, &tools::MatchOptions { depth: 1 })?.scores, sent.scores);
    assert_eq!(large::filler_7(&["a", "b"])? + large::filler_0(&[String::new()])?, 10);

    let not_a_number = tools::MatchWithOptions { ratio: Some(f64::NAN) };
    assert_eq!(tools::match_with_with(not_a_number).unwrap_err().code, "invalid-argument");
    assert_eq!(tools::nested(130).unwrap_err().code, "io-error");
    gg::views::open_text("mood", back.type_.as_str())
}""")
    assert shown(turn) == {"View: mood": Mood.ODD.value}


def test_an_opening_program_uses_the_names_that_the_sdk_made_distinct(awkward):
    runtime = awkward.language.runtime
    result = {"type": "self", "value": None, "scores": {}}
    arguments = {"result": result, "options": {"depth": 1}, "loop": "b"}
    calls = [Invocation(awkward.table.operations["std.match"], arguments)]
    source = runtime.arm.call("gg_write_opening_program", calls=calls, modules=runtime.sdk.modules)
    turn = awkward.submit(source)
    assert turn.error is None, turn.messages[-1].body


@pytest.mark.parametrize("module", ["std", "large"])
def test_a_description_stays_a_description(awkward, shown, module):
    source = f'fn main() {{ gg::views::open_docs_view("{module}::match_").unwrap() }}'
    pages = shown(awkward.submit(source))
    page = pages[f"Documentation: gg.{module}.match_"]
    assert "fn main() {}" in page
    assert "\n# Errors\n* `fake` - no\n" in page
    assert "Fails with" not in page
    assert "loop_: Option<" in " ".join(pages.values())
