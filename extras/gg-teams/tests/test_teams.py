"""Subagents, forks, successions, machines and the board, with scripted models."""

import re
import textwrap
import threading

import pytest

import gg_core
from gg_core import Message, Reply, Response, Submission, events

ALL = ["subagents", "board", "fork", "exec", "memories", "tasks"]


class Scripts:
    """One model for a whole team. Each agent has its own programs, found by its id."""

    name, context_window = "scripts", None

    def __init__(self, programs):
        self.programs = {id_: iter(each) for id_, each in programs.items()}
        self.requests, self.systems = {}, {}

    def respond(self, request, stop):
        id_ = re.search(r"You are the agent ([\w-]+)", request.system)[1]
        self.requests[id_], self.systems[id_] = list(request.items), request.system
        program = next(self.programs[id_], None)
        if program is None:
            raise gg_core.ModelError("no more programs")
        source = "import gg\nfrom gg import board, delegation\n" + textwrap.dedent(program)
        return Response(Reply(submissions=(Submission("call", source),)))

    def texts(self, id_):
        return [item.text for item in self.requests[id_] if isinstance(item, Message)]


def configuration(**keys):
    lead = {"language": "python", "capabilities": ALL, "subagents": ["helper", "critic"]}
    agents = {
        "main": lead,
        "helper": {"capabilities": ALL, "subagents": ["helper"], "instructions": "Helps.\nA lot."},
        "critic": {"capabilities": ["board"], "role": "reviewer"},
    }
    return {"agents": agents, **keys}


@pytest.fixture
def team(workspace):
    def run(programs, tools=(), **keys):
        model, seen = Scripts(programs), []
        options = {"config": configuration(**keys), "tools": tools, "on_event": seen.append}
        model.summary, model.events = gg_core.run("Go.", workspace, model=model, **options), seen
        return model

    return run


def finish(expression):
    return f"gg.session.finish(str({expression}))"


def refused(call):
    return f"try: {call}\nexcept gg.ApiError as error: {finish('error.code')}"


RESULTS = finish("[(r.id, r.status, r.summary) for r in delegation.wait_for_subagents()]")


def test_sixteen_agents_at_once_see_none_of_each_others_views(workspace):
    together = threading.Barrier(16, timeout=120)

    def meet() -> None:
        """Waits for the other fifteen."""
        together.wait()

    programs = {
        f"helper-{n}": [f"gg.views.open_text('mine', 'secret {n}.')\ngg.tools.meet()", finish(n)]
        for n in range(1, 17)
    }
    spawn = "for n in range(16): delegation.spawn_subagent('helper', f'Part {n}')\n"
    model = Scripts({"main": [spawn + RESULTS], **programs})
    config = configuration()
    config["agents"]["helper"]["capabilities"] = ["tools"]
    summary = gg_core.run("Go.", workspace, model=model, config=config, tools=[meet])
    assert summary.summary == str([(f"helper-{n}", "finished", str(n)) for n in range(1, 17)])
    for n in range(1, 17):
        secrets = [text for text in model.texts(f"helper-{n}") if "secret" in text]
        assert secrets == [f"View: mine\n----\nsecret {n}."]


def test_a_failing_child_reaches_its_parent_as_a_result(team):
    spawn = "for _ in 'ab': delegation.spawn_subagent('helper', 'Fail.')\n"
    model = team({"main": [spawn + RESULTS], "helper-1": [], "helper-2": ["1 / 0"] * 10})
    assert model.summary.summary == str([
        ("helper-1", "model_error", "no more programs"),
        ("helper-2", "max_errors", "10 turns in a row failed"),
    ])  # fmt: skip
    assert "- helper: a worker that writes Python. Helps.\n" in model.systems["main"]


def test_a_profile_starts_only_what_it_lists(team):
    for call in ("spawn_subagent('main', 'x')", "exec('main')"):
        assert team({"main": [refused(f"delegation.{call}")]}).summary.summary == "denied"


@pytest.mark.parametrize("limits", [{"maxDepth": 1}, {"maxAgents": 1}])
def test_the_limits_on_depth_and_count(team, limits):
    spawn = "delegation.spawn_subagent('helper', 'Go on.')"
    model = team({"main": [f"{spawn}\n{RESULTS}"], "helper-1": [refused(spawn)]}, teams=limits)
    assert "limit-exceeded" in model.summary.summary


def test_the_ceiling_on_turns_is_shared(team):
    spawn = "delegation.spawn_subagent('helper', 'Go on.')\n"
    model = team({"main": [spawn + RESULTS], "helper-1": ["pass"] * 9}, limits={"maxTurns": 4})
    assert "max_turns" in model.summary.summary and model.summary.turns == 4


def test_a_message_wakes_a_child_that_has_ended(team):
    lead = """
        child = delegation.spawn_subagent('helper', 'Draft it.')
        first = delegation.wait_for_subagents()[0].summary
        assert delegation.wait_for_subagents() == []
        delegation.send_message(child, 'Shorter.')
        gg.views.open_text('drafts', first + delegation.wait_for_subagents()[0].summary)
    """
    helper = [finish(1), "delegation.send_message('parent', 'Done now.')\n" + finish(2)]
    model = team({"main": [lead, finish(0)], "helper-1": helper})
    assert model.texts("helper-1")[-1] == "Message: main\n----\nShorter."
    assert model.texts("main")[-2:] == [
        "View: drafts\n----\n12",
        "Message: helper-1\n----\nDone now.",
    ]


def test_a_reviewers_verdict_is_its_result(team):
    lead = "delegation.spawn_subagent('critic', 'Look.')\n[r] = delegation.wait_for_subagents()\n"
    critic = ["gg.session.finish('no')", "gg.session.request_changes(['a', 'b'])"]
    model = team({"main": [lead + finish("(r.status, r.items)")], "critic-1": critic})
    assert model.summary.summary == "('changes_requested', ['a', 'b'])"
    assert "(unavailable)" in model.texts("critic-1")[-1]


def test_children_are_stopped_when_their_parent_ends(team):
    lead = "delegation.spawn_subagent('helper', 'Sleep.')\n"
    lead += finish("delegation.wait_for_subagents(timeout_secs=1)[0].status")
    model = team({"main": [lead], "helper-1": ["import time\ntime.sleep(25)\n" + finish(1)]})
    assert model.summary.summary == "running" and model.summary.turns == 1


LOAD = """
gg.memories.write_memory('m', '', 'def f(): ...'); gg.memories.use_memory('m')
gg.views.open_text('kept', 'text'); gg.tasks.add_task('t')
"""


def test_a_fork_has_the_window_but_no_loaded_code(team):
    model = team({
        "main": [LOAD + "delegation.fork('Half of it.')", "from lib import m\n" + RESULTS],
        "fork-1": ["from lib import m", finish("gg.tasks.add_task('u')")],
    })  # fmt: skip
    assert model.summary.summary == "[('fork-1', 'finished', '2')]"
    copied = model.texts("fork-1")
    assert "View: kept\n----\ntext" in copied and "No module named 'lib'" in copied[-1]
    assert copied[-2].endswith("Half of it.") and not any("m.f" in text for text in copied)
    openings = [i for i in model.requests["fork-1"] if isinstance(i, Reply)]
    assert [reply.submissions[0].id for reply in openings].count("call_opening") == 1


def test_a_program_that_fails_forks_nothing(team):
    assert team({"main": ["delegation.fork('x')\n1 / 0", RESULTS]}).summary.summary == "[]"


def test_exec_continues_the_window_under_another_profile(team):
    first = LOAD + "delegation.exec('critic', 'Be strict.')\ngg.tasks.add_task('still main')"
    model = team({"main": [first, "from lib import m", "gg.session.approve()"]})
    texts = model.texts("main")
    assert model.summary.finished and "gg.session.approve" in model.systems["main"]
    assert "View: kept\n----\ntext" in texts and not any("m.f" in text for text in texts)
    assert texts[-2].endswith("Be strict.") and "No module named 'lib'" in texts[-1]
    assert sum(text.startswith("Documentation: gg.docs.search") for text in texts) == 1


MACHINE = {
    "initial": "draft",
    "states": {
        "draft": {"profile": "helper", "next": ["review"]},
        "review": {"profile": "critic", "next": ["draft", "ship"]},
        "ship": {"profile": "helper"},
    },
}


def test_a_machine_moves_only_along_its_edges_and_survives_a_resume(team):
    move = "delegation.transition_state({!r})".format
    model = team(
        {"main": [move("ship"), move("review"), move("draft"), move("review")]}, machine=MACHINE
    )
    assert any('"ship" is not next' in text for text in model.texts("main"))
    profiles = [event.profile for event in model.events if isinstance(event, events.AgentStarted)]
    assert profiles == ["helper", "critic", "helper", "critic"]
    later = Scripts({"main": [move("ship"), refused(move("draft"))]})
    summary = gg_core.resume(model.summary.id, model=later, config=configuration(machine=MACHINE))
    assert summary.summary == "unavailable" and "state ship" in later.systems["main"]


def test_mistakes_are_listed_with_their_loci(workspace):
    config = {
        "agents": {"main": {"subagents": ["nobody"]}},
        "teams": {"maxDepth": 0},
        "machine": {"initial": "x", "states": {"a": {"profile": "y", "next": ["z"]}}},
    }
    with pytest.raises(gg_core.LaunchError) as refusal:
        gg_core.open_run(workspace, config=config)
    assert re.findall(r"\n  (\S+):", str(refusal.value)) == [
        "teams.maxDepth",
        "agents.main.subagents[0]",
        "machine.initial",
        "machine.states.a.profile",
        "machine.states.a.next[0]",
    ]


def test_transition_state_cannot_be_promised_by_an_opening_turn(workspace):
    opening = {"functions": ["delegation.transition_state"]}
    with pytest.raises(gg_core.LaunchError, match="held by role"):
        gg_core.open_run(workspace, config={"agents": {"main": {"openingTurn": opening}}})


def test_the_board_is_shared(team):
    lead = """
        first = board.create_issue('Parse')
        second = board.create_issue('Print', blocked_by=[first])
        delegation.spawn_subagent('helper', 'Take them.')
        issue = board.wait_for_issue(second)
        done = board.list_issues('done')
        gg.session.finish(f'{issue.status} {issue.assignee} {issue.body} {len(done)}')
    """
    helper = [
        "board.update_issue(2, 'in-progress')",
        "board.update_issue(1, blocked_by=[2])",
        "board.update_issue(1, 'done')\nboard.update_issue(2, 'done', body='ok')",
    ]
    model = team({"main": [lead], "helper-1": helper})
    assert model.summary.summary == "done helper-1 ok 2"
    errors = "".join(model.texts("helper-1"))
    assert "issue 2 is blocked by 1" in errors and "issue 1 would block itself" in errors


def test_only_one_agent_can_claim_an_issue(team):
    lead = "board.update_issue(board.create_issue('x'), 'in-progress')\n"
    lead += "delegation.spawn_subagent('helper', 'Take it.')\n" + RESULTS
    model = team({"main": [lead], "helper-1": [refused("board.update_issue(1, 'in-progress')")]})
    assert "conflict" in model.summary.summary


WAIT = refused("board.wait_for_issue(1)")
SPAWN = "board.create_issue('x')\ndelegation.spawn_subagent('helper', 'Go.')\n"


@pytest.mark.parametrize(
    "programs",
    [
        {"main": ["board.create_issue('x')\n" + WAIT]},
        {"main": [SPAWN + WAIT], "helper-1": [finish(1)]},
        {"main": [SPAWN + RESULTS], "helper-1": [WAIT]},
        {"main": [SPAWN + WAIT], "helper-1": [WAIT]},
    ],
    ids=["alone", "the other ends", "parent waits for child", "both wait"],
)
def test_a_wait_that_can_never_end_is_an_error(team, programs):
    assert "conflict" in team(programs, limits={"maxRunSecs": 120}).summary.summary


def test_a_resumed_run_has_its_board_its_results_and_its_unfinished_children(team):
    lead = SPAWN + "delegation.wait_for_subagents()\ndelegation.spawn_subagent('helper', 'More.')\n"
    lead += "delegation.wait_for_subagents(['helper-2'], 0)\nboard.wait_for_issue(1)"
    first = team(
        {"main": [lead], "helper-1": [finish(1)], "helper-2": ["board.update_issue(1, 'done')"]},
        limits={"maxTurns": 3},
    )
    assert first.summary.status == "max_turns"
    results = "[r.summary for r in delegation.wait_for_subagents(['helper-1', 'helper-2'])]"
    later = Scripts(
        {"main": [finish(results)], "helper-2": [finish("board.list_issues()[0].status")]}
    )
    assert (
        gg_core.resume(first.summary.id, model=later, config=configuration()).summary
        == "['1', 'done']"
    )


def test_a_message_arrives_once_across_a_resume(team):
    lead = "delegation.spawn_subagent('helper', 'Go.')\ndelegation.wait_for_subagents()"
    says = "delegation.send_message('parent', {!r})\n".format
    last = "delegation.send_message('helper-1', 'Again.')\ndelegation.wait_for_subagents()\n"
    helper = [says("Early.") + finish(1), says("Late.") + finish(2)]
    first = team({"main": [lead, last + finish(3)], "helper-1": helper})
    assert first.summary.summary == "3"
    for _ in range(2):
        later = Scripts({"main": [finish(4)]})
        gg_core.resume(first.summary.id, "More.", model=later, config=configuration())
        heard = [text.split()[-1] for text in later.texts("main") if text.startswith("Message")]
        assert heard == ["Early.", "Late."]


def test_a_message_for_a_subagent_that_a_ceiling_stopped_is_read_after_a_resume(team):
    lead = "delegation.spawn_subagent('helper', 'Go.')\ndelegation.wait_for_subagents()\n"
    lead += "delegation.send_message('helper-1', 'Again.')\ndelegation.wait_for_subagents()"
    first = team({"main": [lead], "helper-1": [finish(1)]}, limits={"maxTurns": 2})
    assert first.summary.status == "max_turns"
    result = finish("delegation.wait_for_subagents(['helper-1'])[0].summary")
    later = Scripts({"main": [result], "helper-1": [finish(2)]})
    assert gg_core.resume(first.summary.id, model=later, config=configuration()).summary == "2"
    assert later.texts("helper-1")[-1] == "Message: main\n----\nAgain."


def test_a_flood_of_messages_is_refused(team):
    flood = f"""
        for sent in range(1000):
            try: delegation.send_message('main', 'Hello.')
            except gg.ApiError as error:
                {finish("(sent, error.code)")}
                break
    """
    assert team({"main": [flood]}).summary.summary == "(100, 'limit-exceeded')"


def test_a_result_outlasts_a_program_that_fails(team):
    lead = "delegation.spawn_subagent('helper', 'Go.')\ndelegation.wait_for_subagents()[0].result"
    helper = "board.update_issue(board.create_issue('x'), 'in-progress')\n" + finish(1)
    last = finish("(len(delegation.wait_for_subagents()), board.list_issues()[0].status)")
    assert team({"main": [lead, last], "helper-1": [helper]}).summary.summary == "(1, 'open')"


def test_a_late_message_does_not_erase_a_verdict(team):
    lead = """
        critic = delegation.spawn_subagent('critic', 'Look.')
        board.wait_for_issue(board.create_issue('started'))
        delegation.send_message(critic, 'By the way.')
        board.update_issue(board.create_issue('sent'), 'done')
        [result] = delegation.wait_for_subagents()
        gg.session.finish(f'{result.items} {result.unread}')
    """
    critic = """
        while not board.list_issues(): pass
        board.update_issue(1, 'done')
        while len(board.list_issues('done')) < 2: pass
        gg.session.request_changes(['a'])
    """
    assert team({"main": [lead], "critic-1": [critic]}).summary.summary == "['a'] True"


def test_two_programs_of_one_turn_make_one_move(workspace):
    with gg_core.open_run(workspace, config=configuration(machine=MACHINE)) as run:
        agent = run.agent()
        move = "import gg\ngg.delegation.transition_state({!r})".format
        agent.submit(move("review"))
        agent.submit(move("ship"), move("draft"))
        assert "state:ship" in agent.info.roles


def test_a_script_that_two_profiles_share_resumes_where_it_stopped(workspace, tmp_path):
    (script := tmp_path / "script").mkdir()
    for number, program in enumerate(["gg.delegation.exec('helper')", "print(1)", "print(2)"]):
        (script / f"{number}.py").write_text(f"import gg\n{program}")
    seen = []
    options = {"config": configuration(), "on_event": seen.append}
    first = gg_core.run("Go.", workspace, script=script, max_turns=2, **options)
    gg_core.resume(first.id, **options)
    assert [event.logs for event in seen if isinstance(event, events.Turn)] == ["", "1\n", "2\n"]
