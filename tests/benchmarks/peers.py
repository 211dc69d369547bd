"""Python beside two other sandboxes, each with a fresh state for every program."""

import contextlib
import importlib.util

from timing import fresh, medians, submit, write_words

import gg_core

# Without Counter, which one of the peers may lack.
TURN = """
counts = {}
for word in READ("words.txt").split():
    counts[word] = counts.get(word, 0) + 1
top = sorted(counts.items(), key=lambda pair: -pair[1])[:10]
SHOW("words", "\\n".join([f"{word} {n}" for word, n in top]) + str(1000001))
"""
CALLS = "for n in range(1000):\n    SHOW('n', str(n + 1000001))"


@contextlib.contextmanager
def eryx(read, show):
    import eryx

    callbacks = [{"name": f.__name__, "fn": f, "description": ""} for f in (read, show)]
    factory = eryx.SandboxFactory(callbacks=callbacks)
    limits = eryx.ResourceLimits(max_callback_invocations=10_000)

    def run(source):
        source = source.replace('READ("words.txt")', '(await read(path="words.txt"))')
        source = source.replace("SHOW(", "await show(label=").replace(', "\\n"', ', body="\\n"')
        factory.create_sandbox(resource_limits=limits).execute(
            source.replace(", str(", ", body=str(")
        )

    yield run


@contextlib.contextmanager
def pydantic_monty(read, show):
    from pydantic_monty import Monty

    def run(source):
        with pool.checkout() as session:
            session.feed_run(source, external_lookup={"READ": read, "SHOW": show})

    with Monty() as pool:
        yield run


def rows(_options, new_folder):
    folder = new_folder()
    write_words(folder)
    shown = []

    def read(path):
        return (folder / path).read_text()

    def show(label, body):
        shown[:] = [body]

    with gg_core.open_run(folder, language="python", config={}) as run:
        agent = run.agent()

        def ours(source):
            source = source.replace('READ("words.txt")', 'gg.files.read_file("words.txt").contents')
            return submit(agent, "import gg\n" + source.replace("SHOW", "gg.views.open_text"))

        for name, peer in (("pyeryx", eryx), ("pydantic-monty", pydantic_monty)):
            if importlib.util.find_spec(peer.__name__) is None:
                print(f"{name} is not installed, so its rows are left out")
                continue
            with peer(read, show) as theirs:
                for label, source, rounds in (("a warm turn", TURN, 50), ("1,000 calls", CALLS, 7)):
                    jobs = (lambda s=source, go=go: go(fresh(s)) for go in (ours, theirs))
                    yield (f"python: {label}, over {name}", *medians(rounds, *jobs))
                    theirs(source)
                    assert shown == [ours(source).messages[0].body]
