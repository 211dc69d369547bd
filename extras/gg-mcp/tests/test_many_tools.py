"""The facts about 2,000 tools that need no clock. `tests/benchmarks/many_tools.py` has the rest."""

import gg_core
from gg_core.arm.calling import Arm


def tools():
    schema = {"type": "object", "properties": {"account": {"type": "string"}}}
    for n in range(2000):
        description = f"Reads ledger {n}.{' Includes aardvarks.' * (n == 1234)}"
        yield {"name": f"read-ledger-{n}", "description": description, "inputSchema": schema}


def first_request(run):
    agent = run.agent()
    agent.begin("Balance the books.")
    items = agent.window.items.values()
    # A program's id is random, and is all that a result holds.
    return agent.system.splitlines(), [i for i in items if not isinstance(i, gg_core.Result)]


def test_they_cost_one_line_are_found_by_a_word_and_are_rendered_once(
    launch, scripted, monkeypatch
):
    run = launch(bank=scripted(*tools()))
    (lines, window), (usual_lines, usual_window) = first_request(run), first_request(launch())
    (added,) = [line for line in lines if line not in usual_lines]
    assert len(lines) == len(usual_lines) + 1
    assert added.startswith("- `gg.bank`: ") and added.endswith(" and 1992 more.")
    assert len(added) < 250
    assert window == usual_window

    hooks, call = [], Arm.call
    monkeypatch.setattr(Arm, "call", lambda s, hook, **k: hooks.append(hook) or call(s, hook, **k))
    again = launch(bank=scripted(*reversed(list(tools())))).agent()
    turn = again.submit(
        "import gg\n"
        "print([hit.key for hit in gg.docs.search('aardvarks').hits])\n"
        "print(gg.bank.read_ledger_1234(account='a').text)"
    )
    assert turn.logs.splitlines() == [
        "['gg.bank.read_ledger_1234']",
        '{"arguments": {"account": "a"}, "name": "read-ledger-1234"}',
    ]
    assert "gg_prepare_program" in hooks
    assert not {"gg_render_sdk", "gg_generate_catalogue"} & {*hooks}
