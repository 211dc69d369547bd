"""`gg doctor` says what a run would be refused for, in the refusal's own words."""

import os

import pytest


@pytest.fixture(autouse=True)
def _no_keys(monkeypatch):
    for name in [name for name in os.environ if name.startswith(("ANTHROPIC_", "OPENAI_"))]:
        monkeypatch.delenv(name)


def test_a_sound_machine_passes(gg, write):
    done = gg("doctor", "--script", write("replies", {"1.py": ""}))
    assert done.returncode == 0, done.stdout
    assert "ok    confinement: " in done.stdout and "ok    the model of main: script" in done.stdout


@pytest.mark.parametrize(
    ("flags", "config", "mend"),
    [
        ([], "", "pass --model"),
        (["--model", "anthropic:claude-opus-5-6"], "", "ANTHROPIC_API_KEY"),
        (
            ["--model", "m", "--base-url", "http://127.0.0.1:1"],
            "[limits]\nmaxTurn = 3",
            "did you mean maxTurns",
        ),
        (
            ["--model", "m", "--base-url", "http://127.0.0.1:1", "--workspace", "absent"],
            "",
            "does not exist",
        ),
    ],
)
def test_it_fails_with_the_words_of_the_refusal(gg, write, flags, config, mend):
    flags = [*flags, "--config", write("in", {"gg.toml": config}) / "gg.toml"]
    done, refused = gg("doctor", *flags), gg("run", "Go.", *flags)
    assert (done.returncode, refused.returncode) == (1, 2)
    assert mend in done.stdout
    assert " ".join(refused.stderr.removeprefix("gg: ").split()) in " ".join(done.stdout.split())


def test_a_retired_model_is_named_once_with_its_replacement(gg):
    done = gg(
        "doctor", "--model", "anthropic:claude-sonnet-4-5", env={"ANTHROPIC_API_KEY": "made-up"}
    )
    [line] = [line for line in done.stdout.splitlines() if "was retired" in line]
    assert "claude-sonnet-5" in line


def test_an_arm_that_lacks_its_compiler_fails_only_if_it_is_used(gg, write):
    flags, env = ("doctor", "--script", write("replies", {"1.py": ""})), {"GG_PURS": "absent"}
    assert "note  purescript: " in gg(*flags, env=env).stdout
    done = gg(*flags, "--language", "purescript", env=env)
    assert "FAIL  purescript: " in done.stdout and "--allow-scripts=purescript" in done.stdout
