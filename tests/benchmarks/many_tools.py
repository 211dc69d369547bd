"""What 2,000 MCP tools cost: in the first request, and in a warm turn that calls one of them.

Run it with `python tests/benchmarks/many_tools.py [ARM...]`. There are two baselines. The same turn
with no server, and so no call, shows all that the call costs. The same call with only that tool
attached shows what the other tools cost. Each turn has a new source, the two sides alternate, and
each figure is the median.
"""

import contextlib
import itertools
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

import gg_core
from gg_core.arm import Invocation

TOOLS = 2000
NUMBERS = itertools.count()
SERVER = Path(__file__).parents[2] / "extras/gg-mcp/tests/servers/scripted.py"


def tool(number):
    """With an enum, a record, an option and a result of its own, so that no type is shared."""
    text = {"type": "string", "description": f"A field of ledger {number}."}
    window = {"type": "object", "properties": {"from": text, "until": text}}
    properties = {"account": text, "order": {"enum": ["newest", "oldest"]}, "window": window}
    rare = " Includes aardvarks." if number == 1234 else ""
    return {
        "name": f"read-ledger-{number}",
        "description": f"Reads the entries of ledger {number}.{rare}",
        "inputSchema": {"type": "object", "properties": properties, "required": ["account"]},
        "outputSchema": {"type": "object", "properties": {"balance": text}},
    }


@contextlib.contextmanager
def runs(arms):
    """A run with all the tools, and the baselines' runs by name. Each arm has a profile."""
    with tempfile.TemporaryDirectory(prefix="gg-benchmark-") as scratch:
        (workspace := Path(scratch, "workspace")).mkdir()
        script = {
            "tools": [tool(number) for number in range(TOOLS)],
            "results": {"read-ledger-1234": {"content": [], "structuredContent": {"balance": "7"}}},
        }
        Path(scratch, "tools.json").write_text(json.dumps(script))
        server = {"command": sys.executable, "args": [str(SERVER), f"{scratch}/tools.json"]}
        alone = {**server, "includeTools": ["read-ledger-1234"]}
        bare = {"agents": {arm: {"language": arm} for arm in arms}}
        with (
            gg_core.open_run(workspace, config={**bare, "mcpServers": {"bank": server}}) as many,
            gg_core.open_run(workspace, config={**bare, "mcpServers": {"bank": alone}}) as one,
            gg_core.open_run(workspace, config=bare) as none,
        ):
            yield many, {"no server and no call": none, "that tool alone": one}


def first_request(agent):
    agent.begin("Balance the books.")
    messages = [item for item in agent.window.items.values() if isinstance(item, gg_core.Message)]
    return "\n".join([agent.system, *(message.text for message in messages)])


def timed_turn(agent, number):
    operations = agent.table.operations
    calls = [Invocation(operations["views.open_text"], {"label": "l", "body": f"turn {number}"})]
    if called := operations.get("bank.read_ledger_1234"):
        calls.insert(0, Invocation(called, {"account": "a", "order": "newest"}))
    arm = agent.run.hooks.arm(agent.language.info.id)
    source = arm.call("gg_write_opening_program", calls=calls)
    # A model takes time to reply, in which an arm gets ready for its next program.
    time.sleep(0.05)
    started = time.perf_counter()
    turn = agent.submit(source)
    seconds = time.perf_counter() - started
    assert turn.error is None, turn.messages
    return seconds


def compare(arms, turns=15, warm_up=3):
    """The arm, the baseline, the characters that the first request gains, and both times."""
    with runs(arms) as (many, baselines):
        for arm, (name, run) in itertools.product(arms, baselines.items()):
            agents = many.agent(arm), run.agent(arm)
            larger, smaller = map(first_request, agents)
            times = [
                [timed_turn(agent, next(NUMBERS)) for agent in agents]
                for _ in range(warm_up + turns)
            ]
            ours, theirs = map(statistics.median, zip(*times[warm_up:], strict=True))
            yield arm, name, len(larger) - len(smaller), ours, theirs


def rows(options, _new_folder):
    """A label, gg's seconds and the baseline's seconds, for each arm and baseline."""
    return [
        (f"{arm}: one of 2,000 MCP tools, over {name}", ours, theirs)
        for arm, name, _, ours, theirs in compare(options.arms)
    ]


def main():
    installed = gg_core.installed_plugins().arms
    statuses = {id_: arm.call("gg_toolchain_status") for id_, arm in installed.items()}
    arms = sys.argv[1:] or [id_ for id_, s in statuses.items() if s.ready or s.installable]
    print("| Arm | Baseline | Characters added to the request | ms | Baseline, ms | Ratio |")
    print("| --- | --- | --- | --- | --- | --- |")
    for arm, name, growth, ours, baseline in compare(arms):
        figures = f"{ours * 1000:.1f} | {baseline * 1000:.1f} | {ours / baseline:.2f}"
        print(f"| {arm} | {name} | {growth} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
