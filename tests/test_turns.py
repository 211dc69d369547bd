"""What a reply leads to, and what ends a run."""

import itertools

import attrs
import pytest

import gg_core
from gg_core import Reply, Response, Submission, Usage

FINISH = "import gg\ngg.session.finish('done')"


@pytest.fixture
def run(workspace):
    return lambda model, **options: gg_core.run(
        "Go.", workspace, language="python", model=model, **options
    )


def test_calls_run_in_order_up_to_the_first_failure(play):
    turn = play("gg.views.open_text('a', '1')", "gg.views.open_text('b', '2')\n1 / 0", "print(3)")
    assert [message.heading for message in turn.messages] == ["View: a", "View: b", "Runtime error"]
    assert play.results == ["p1", "p2", "not run"] and turn.logs == ""


def test_calls_after_an_ending_do_not_run(play):
    turn = play("gg.session.finish('first')\ngg.session.finish('last')", "print(1)")
    assert (turn.outcome, turn.summary, play.results) == ("finished", "last", ["p1", "not run"])


def test_a_program_that_fails_loses_its_ending(play):
    assert play("gg.session.finish('done')\n1 / 0").outcome == "error"
    assert play.agent.outcome is None


def test_no_variable_survives(play):
    play("x = 1\ngg.files.read_file = None")
    assert play("print(x)").error_type == "program_unknown_name"
    assert play.value("callable(gg.files.read_file)")


def test_only_the_submitted_bytes_run(run, spy, workspace):
    decoy = "```python\nimport gg\ngg.files.write_file('decoy', '')\n```"
    program = "import gg\ngg.files.write_file('a.md', '''\n```py\nx\n```\n''')  \r\n"
    model = spy([Reply(decoy, (Submission("a", program),)), Reply(decoy), FINISH])
    summary = run(model)
    assert summary.changed_files == {"a.md": "added"} and summary.errors == {"no_program": 1}
    assert (workspace / "a.md").read_text() == "\n```py\nx\n```\n"
    assert Reply(decoy, (Submission("a", program),)) in model.requests[-1]
    assert "did not call" in model.requests[-1][-1].body


def test_a_reply_that_was_cut_off_runs_nothing(run, spy, workspace):
    class CutOff(spy):
        def respond(self, request, stop):
            response = super().respond(request, stop)
            return attrs.evolve(response, truncated=len(self.requests) == 1)

    model = CutOff(["import gg\ngg.files.write_file('a', '')", FINISH])
    assert run(model).changed_files == {}
    result, notice = model.requests[1][-2:]
    assert result.text == "not run" and "cut off" in notice.body


@pytest.mark.parametrize("program", [None, "#" * (2**20 + 1), "'\ud800'"], ids=range(3))
def test_an_unusable_submission_gets_a_notice(play, program):
    turn = play.agent.submit(program)
    assert (turn.error_type, turn.messages[-1].heading) == ("no_program", "Notice")


def test_each_request_extends_the_last(run, spy):
    model = spy([*(f"import gg\ngg.views.open_text('a', '{n}')" for n in range(4)), "1/0", FINISH])
    run(model)
    for earlier, later in zip(model.requests, model.requests[1:], strict=False):
        assert [item.text for item in later[: len(earlier)]] == [item.text for item in earlier]


def test_the_ceiling_on_turns_is_finite_by_default(run):
    summary = run(gg_core.Script(iter(lambda: Reply(submissions=(Submission("a", ""),)), None)))
    assert (summary.status, summary.turns) == ("max_turns", 100)


def test_the_ceiling_on_errors_counts_them_in_a_row(run):
    config = {"limits": {"maxConsecutiveErrors": 2}}
    summary = run(gg_core.Script(["1/0", "pass", "1/0", "1/0", FINISH]), config=config)
    assert (summary.status, summary.turns) == ("max_errors", 4)


def test_the_ceiling_on_time_stops_a_running_program(run):
    summary = run(
        gg_core.Script(["import time\ntime.sleep(999)"]), max_run_secs=1, timeout_secs=999
    )
    assert (summary.status, summary.turns) == ("max_time", 0)


class Paid:
    name, context_window = "paid", None

    def __init__(self, *usages):
        self.usages = itertools.cycle(usages)

    def respond(self, request, stop):
        return Response(Reply(submissions=(Submission("a", "pass"),)), next(self.usages))


PRICED, UNPRICED = Usage(10, 2, cost=0.4), Usage(10, 2)


@pytest.mark.parametrize(
    ("usages", "turns"),
    [([PRICED], 3), ([UNPRICED], 1), ([PRICED, UNPRICED], 2), ([Usage()], 1), ([Usage(cost=0)], 1)],
)
def test_the_ceiling_on_cost_holds_even_when_the_price_is_unknown(run, usages, turns):
    summary = run(Paid(*usages), max_cost=1)
    assert (summary.status, summary.turns) == ("max_cost", turns)


def test_each_resume_has_the_whole_ceiling_on_cost(run):
    first = run(Paid(PRICED), max_cost=1)
    later = [gg_core.resume(first.id, model=Paid(usage)) for usage in (PRICED, PRICED, UNPRICED)]
    assert [summary.turns for summary in later] == [6, 9, 10]
    assert (later[-1].usage.input_tokens, round(later[-1].usage.cost, 2)) == (100, 3.6)


def test_a_crashing_compiler_is_never_the_models_error(run, monkeypatch):
    from gg_arm_python import prepare

    original, seen = prepare.prepare_program, []
    monkeypatch.setattr(
        prepare,
        "prepare_program",
        lambda program, sdk, host: (
            1 / 0 if program.source == "crash" else original(program, sdk, host)
        ),
    )
    with pytest.raises(gg_core.InternalError, match="gg_prepare_program"):
        run(gg_core.Script(["crash"]), on_event=seen.append)
    [turn] = [event for event in seen if isinstance(event, gg_core.Turn)]
    assert (turn.outcome, turn.error, turn.messages) == ("fatal", None, ())
