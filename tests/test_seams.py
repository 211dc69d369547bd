"""The hooks behave as pluggy's users expect, and no built-in plugin is wired into the core."""

import pytest

import gg_core
from gg_core import AgentChanges, ApiError, Message, Plugins, PromptSection, Script, hookimpl
from gg_core.agent.plugins import BUILT_INS

WORK = "import gg\ngg.views.open_text('sum', str(1 + 1))"
FINISH = "import gg\ngg.session.finish('done')"


def run(workspace, *plugins, replies=(WORK, FINISH), without=(), language="python"):
    seen = []
    summary = gg_core.run(
        "Add.",
        workspace,
        language=language,
        model=Script(replies),
        plugins=Plugins(plugins, without=without),
        on_event=seen.append,
    )
    return summary, seen


def of_type(events, cls):
    return [event for event in events if isinstance(event, cls)]


@pytest.mark.parametrize("name", BUILT_INS)
def test_an_agent_runs_with_each_built_in_left_out(workspace, name):
    """In TypeScript, whose SDK is the quickest to build for each new set of modules."""
    first = 'import { views } from "gg";\nviews.openText("sum", String(1 + 1));'
    first = "console.log(1 + 1);" if name == "views" else first
    finish = 'import { session } from "gg";\nsession.finish("done");'
    summary, seen = run(workspace, replies=(first, finish), without=[name], language="typescript")
    turns = of_type(seen, gg_core.Turn)
    assert turns[0].outcome == "progressed"
    assert turns[0].logs == "2\n" if name == "views" else turns[0].messages[0].body == "2"
    assert summary.status == ("script_ended" if name == "session" else "finished")
    [started] = of_type(seen, gg_core.events.AgentStarted)
    assert f"`gg.{name}`" not in started.system


def test_a_wrapper_sees_and_changes_every_plugins_answer(workspace):
    class NoShell:
        @hookimpl(wrapper=True)
        def gg_register_operations(self):
            answers = yield
            return [
                [box for box in boxes if getattr(box, "id", "") != "shell"] for boxes in answers
            ]

    with gg_core.open_run(workspace, plugins=Plugins([NoShell()])) as opened:
        assert "files.read_file" in opened.table.operations
        assert "shell.run" not in opened.table.operations


def test_a_plugin_that_is_not_an_arm_wraps_an_arms_hook(workspace):
    class Watcher:
        def __init__(self):
            self.prepared = []

        @hookimpl(wrapper=True)
        def gg_prepare_program(self, arm, program):
            self.prepared.append((arm.id, program.source))
            return (yield)

    summary, _ = run(workspace, watcher := Watcher())
    assert summary.finished
    # The program that warms the arm may come at any point among them.
    submitted = [each for each in watcher.prepared if each[1] in (WORK, FINISH)]
    assert submitted == [("python", WORK), ("python", FINISH)]


def test_pluggys_tracing_sees_the_hooks_of_arms_and_of_plugins(workspace):
    plugins, called = Plugins(), set()
    plugins.manager.add_hookcall_monitoring(lambda name, *_: called.add(name), lambda *_: None)
    gg_core.run("Add.", workspace, language="python", model=Script([FINISH]), plugins=plugins)
    assert {"gg_register_operations", "gg_prepare_program", "gg_before_call"} <= called


def test_a_call_is_refused_before_it_runs(workspace):
    class Policy:
        @hookimpl
        def gg_before_call(self, caller, operation, arguments):
            if operation == "files.write_file" and arguments["path"] == "locked.txt":
                raise ApiError("denied", f"{caller.agent.id} may not write that")

    writes = "import gg\ngg.files.write_file('open.txt', '')\ngg.files.write_file('locked.txt', '')"
    _, seen = run(workspace, Policy(), replies=(writes, FINISH))
    assert [path.name for path in workspace.iterdir()] == ["open.txt"]
    failed = of_type(seen, gg_core.Turn)[0]
    assert failed.error_type == "program_api_error"
    assert "(denied): main may not write that" in failed.messages[-1].body


def test_a_policy_that_crashes_ends_the_run_and_is_named(workspace):
    class Policy:
        @hookimpl
        def gg_before_call(self, operation):
            return operation == "files.write_file" and 1 / 0

    with pytest.raises(gg_core.InternalError, match=r"Policy.* failed in gg_before_call"):
        run(workspace, Policy(), replies=["import gg\ngg.files.write_file('a', '')"])
    assert list(workspace.iterdir()) == []


def test_plugins_answer_with_grants_prose_and_messages(workspace):
    class Plugin:
        @hookimpl
        def gg_configure_agent(self):
            return AgentChanges(without_capabilities=["shell"])

        @hookimpl
        def gg_prompt_sections(self):
            yield PromptSection("Be brief.", "House rules")

        @hookimpl
        def gg_task_sections(self):
            return ["It is Friday."]

        @hookimpl
        def gg_close_turn(self, caller):
            return [Message("Notice", f"That was turn {caller.turn}.")]

    _, seen = run(workspace, Plugin())
    [started] = of_type(seen, gg_core.events.AgentStarted)
    assert "## House rules\n\nBe brief.\n" in started.system and "gg.shell" not in started.system
    task = of_type(seen, gg_core.events.Checkpoint)[0].window[0].message
    assert task.body == "Add.\n\nIt is Friday."
    assert of_type(seen, gg_core.Turn)[0].messages[-1].body == "That was turn 1."


def test_a_plugin_provides_a_model_by_its_prefix_and_adds_an_option(workspace):
    answer = gg_core.Setting("answer", str, "agent", option="What the model answers.")

    class Provider:
        @hookimpl
        def gg_register_settings(self):
            return [answer]

        @hookimpl
        def gg_connect_model(self, profile):
            if profile.model.startswith("canned:"):
                return Script([f"import gg\ngg.session.finish({answer.of(profile)!r})"])
            return None

    plugins = Plugins([Provider()])
    done = gg_core.run("Say.", workspace, model="canned:1", answer="42", plugins=plugins)
    assert done.summary == "42"


@pytest.mark.parametrize("word", ["main", "finish", "View", "progressed", "model"])
def test_a_record_resumes_whichever_of_ggs_own_words_is_a_secret(workspace, word):
    class Concealing:
        @hookimpl(wrapper=True)
        def gg_conceal(self):
            return (yield).replace(word, "[hidden]")

    shown = f"import gg\ngg.views.open_text('label', '{word}')"
    summary, _ = run(workspace, Concealing(), replies=(shown, FINISH))
    recorded = list(gg_core.read_record(gg_core.find_record(summary.id)))
    assert of_type(recorded, gg_core.Turn)[0].messages[0].body == "[hidden]"
    seen, history = [], "import gg\nprint(len(gg.programs.history()))"
    resumed = gg_core.resume(
        summary.id, "Again.", model=Script([history, FINISH]), on_event=seen.append
    )
    assert resumed.finished and of_type(seen, gg_core.Turn)[0].logs == "3\n"
