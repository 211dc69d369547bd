"""The paths that a model reads and writes are the workspace's, never the machine's."""

from __future__ import annotations

from attrs import evolve

from gg_conformance.fixtures import LackingError
from gg_conformance.harness import BROKEN_MODULE, Harness
from gg_core.arm import Invocation, cache_path

NOTE = "read by a relative path"


def no_cache(harness: Harness) -> None:
    """Plays failing programs. One has too few arguments, so a compiler points at the cached SDK."""
    open_text = harness.call("views.open_text").operation
    misuse = harness.write(Invocation(evolve(open_text, parameters=()), {}))
    harness.add_skill(BROKEN_MODULE, harness.fixtures.sample("broken_module").source)
    loading = harness.write(harness.call("skills.use_skill", name=BROKEN_MODULE))
    cache = str(cache_path("any", "key").parent)
    for seen in (
        harness.play("a call with too few arguments", misuse),
        harness.play("broken_module", loading),
        harness.play("error_last_line"),
        harness.play("native_fault"),
    ):
        seen.expect(cache not in seen.text, "the model must read no path of gg's cache")


def relative(harness: Harness) -> None:
    if not harness.fixtures.has("relative_path"):
        raise LackingError("the arm supplies no relative_path")
    note = harness.folder / "workspace/folder/note.txt"
    note.parent.mkdir(exist_ok=True)
    note.write_text(NOTE)
    seen = harness.play("relative_path")
    seen.expect_success()
    seen.expect_view("relative", NOTE)


CELLS = (no_cache, relative)
