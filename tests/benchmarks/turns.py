"""A warm turn on each arm, beside the native toolchain on the same work."""

import statistics

from timing import baseline_commands, fresh, medians, program, run_all, submit, timed, write_words

import gg_core


def warm_turn(arm, folder):
    write_words(folder)
    turn, native = program(arm, "turn").read_text(), program(arm, "native")
    ours, theirs = [], []
    with gg_core.open_run(folder, language=arm, config={}) as run:
        agent = run.agent()
        for _ in range(103 if arm == "python" else 18):
            (folder / native.name).write_text(fresh(native.read_text()))
            commands, source = baseline_commands(arm, folder / native.name), fresh(turn)
            ours.append(timed(lambda: submit(agent, source)))  # noqa: B023
            theirs.append(timed(lambda: run_all(commands, folder)))  # noqa: B023
        shown = submit(agent, fresh(turn)).messages[0].body
        assert shown.split()[:2] == run_all(commands, folder).split()[:2]
        baseline = statistics.median(theirs[3:])
        yield f"{arm}: a warm turn", statistics.median(ours[3:]), baseline
        if arm == "python":
            [queued] = medians(200, lambda: submit(agent, fresh(turn)))
            yield "python: warm turns with no pause between them", queued, baseline


def rows(options, new_folder):
    for arm in options.arms:
        yield from warm_turn(arm, new_folder())
