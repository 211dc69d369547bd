"""Search, documentation views, and the measure of undocumented calls."""

import random

import pytest

from gg_core import events

EVERYTHING = "[h for o in (0, 100) for h in gg.docs.search(offset=o, limit=100).hits]"
CAPABILITIES = """read-file write-file shell agent-managed-context docview-close program-library
    skills memories tasks""".split()  # noqa: SIM905


def keys(play, arguments):
    return [hit["key"] for hit in play.value(f"gg.docs.search({arguments}).hits")]


def pages(play, target):
    shown = play.shown(f"gg.views.open_docs_view({target})")
    return {h.removeprefix("Documentation: "): body for h, body in shown.items() if h != "Notice"}


def test_a_hit_carries_its_brief_and_nothing_further(play):
    page = play.value("gg.docs.search('open_text')")
    assert page["offset"] == 0 and page["total"] == len(page["hits"])
    assert page["hits"][0] == {
        "key": "gg.views.open_text",
        "kind": "function",
        "module": "gg.views",
        "name": "open_text",
        "summary": "Shows you a text on your next turn.",
    }


def test_hits_rank_by_name_then_signature_then_brief_then_detail(player):
    def in_detail() -> None:
        """Nothing.

        A zebra.
        """

    def in_brief() -> None:
        """A zebra."""

    def in_signature(zebra: int) -> None: ...

    def in_argument(count: int) -> None:
        """Nothing.

        Args:
            count: How many zebras.
        """

    def zebra_crossing() -> None: ...

    def zebra() -> None: ...

    play = player(tools=[in_detail, in_brief, in_argument, in_signature, zebra_crossing, zebra])
    assert [key.rpartition(".")[2] for key in keys(play, "'zebra', kind='function'")] == [
        "zebra",
        "zebra_crossing",
        "in_signature",
        "in_brief",
        "in_argument",
        "in_detail",
    ]


@pytest.mark.parametrize("query", ["readFile", "READ_FILE", "gg.files.read_file", "readfile"])
def test_a_query_may_be_spelled_in_any_casing(play, query):
    assert keys(play, repr(query))[0] == "gg.files.read_file"


def test_a_query_that_nothing_matches_whole_matches_in_part(play):
    [view] = play.shown("gg.docs.search('xylophone blockers')").values()
    assert "some of them" in view and "gg.tasks.update_task" in view
    assert play.value("gg.docs.search('xylophone').total") == 0


def test_modules_is_an_exact_lookup_by_id_or_path(play):
    assert keys(play, "modules=['SHELL']") == keys(play, "modules=['gg.shell']")
    assert keys(play, "modules=['session']") == ["gg.session", "gg.session.finish"]
    assert keys(play, "modules=['shel']") == []
    both = keys(play, "modules=['shell', 'session'], kind='function'")
    names = ["read", "run", "start", "stop"]
    assert both == ["gg.session.finish", *(f"gg.shell.{name}" for name in names)]


def test_the_module_that_a_hit_names_finds_it(play):
    hits = play.value(EVERYTHING)
    for module in {hit["module"] for hit in hits}:
        assert keys(play, f"modules=[{module!r}]") == [
            h["key"] for h in hits if h["module"] == module
        ]


def test_the_type_filter(play):
    found = keys(play, "type='FileRead'")
    assert found == ["gg.files.FileRead", "gg.files.read_file", "gg.views.open_file"]
    assert keys(play, "'picture', type='FileRead', modules=['views']") == ["gg.views.open_file"]


def test_only_types_that_a_signature_writes_are_hits(play):
    types = keys(play, "kind='type'")
    assert "gg.docs.SearchPage" in types
    assert "gg.docs.Hit" not in types and "gg.ApiError" not in types
    assert list(pages(play, "'Hit'")) == ["gg.docs.Hit"]


def test_paging(player):
    def make(number):
        def tool() -> None: ...

        tool.__name__ = f"tool_{number:03}"
        return tool

    play = player(tools=[make(number) for number in range(130)])
    wanted = "modules=['tools'], kind='function'"
    assert len(keys(play, wanted)) == 20
    assert len(keys(play, f"{wanted}, limit=500")) == 100
    assert keys(play, f"{wanted}, offset=128") == ["gg.tools.tool_128", "gg.tools.tool_129"]
    [view] = play.shown(f"gg.docs.search({wanted}, offset=20, limit=5)").values()
    assert "21-25 of 130" in view and "offset 25" in view


@pytest.mark.parametrize("arguments", ["", "'  '", "modules=[]", "kind='class'", "'a', limit=0"])
def test_a_refused_search_opens_no_view(play, arguments):
    assert play.error(f"gg.docs.search({arguments})")[0] == "invalid-argument"
    assert [message.heading for message in play.messages] == ["Notice"]


def test_the_results_view_groups_by_kind_and_replaces_the_last(play):
    [view] = play.shown("gg.docs.search('x')\ngg.docs.search(modules=['shell'])").values()
    headings = [line for line in view.split("\n") if line.endswith("s:")]
    assert headings == ["Modules:", "Functions:", "Types:"]
    assert view.startswith("Searched in shell: 1-7 of 7.")
    [view] = play.shown("gg.docs.search(modules=['session'])").values()
    assert "Types:" not in view


def grants():
    chance = random.Random(7)
    mixed = [chance.sample(CAPABILITIES, chance.randint(2, 7)) for _ in range(8)]
    return [[], CAPABILITIES, *([one] for one in CAPABILITIES), *mixed]


@pytest.mark.parametrize("capabilities", grants(), ids=lambda each: "+".join(each)[:40])
def test_every_hit_opens_and_nothing_withheld_is_found_or_suggested(player, capabilities):
    play = player(capabilities=capabilities)
    hits = play.value(EVERYTHING)
    shown = play.shown(f"for hit in {EVERYTHING}: gg.views.open_docs_view(hit.key)")
    assert {f"Documentation: {hit['key']}" for hit in hits} <= set(shown)
    held = {f"gg.{id_}" for id_ in play.agent.info.grant}
    assert {hit["key"] for hit in hits if hit["kind"] == "function"} == held
    assert {h["key"] for h in hits if h["kind"] == "module"} == {k.rpartition(".")[0] for k in held}
    withheld = [op for id_, op in play.agent.table.operations.items() if f"gg.{id_}" not in held]
    misses = play(f"""
        for name in {[f"gg.{op.id}{typo}" for op in withheld for typo in ("", "x")]}:
            try: gg.views.open_docs_view(name); print("opened", name)
            except gg.ApiError as error: print(error.message.partition("Did you mean")[2])
    """).logs
    assert "opened" not in misses
    names = {key.rpartition(".")[2] for key in held}
    for operation in withheld:
        assert f"`gg.{operation.id}`" not in misses
        assert operation.name in names or f"`{operation.name}`" not in misses


def test_the_allowlist_narrows_search_as_it_does_calls(player):
    play = player(capabilities=["read-file"], operations=["files.tree"])
    assert keys(play, "modules=['files'], kind='function'") == ["gg.files.tree"]
    assert play.error("gg.files.list_dir()")[0] == "unavailable"
    assert pages(play, "'gg.files'")["gg.files"].count("gg.files.") == 1
    assert play.error("gg.views.open_docs_view('FileRead')")[0] == "not-found"
    assert play.error("gg.views.open_docs_view('gg.shell')")[0] == "not-found"


def test_a_functions_page(play):
    lines = pages(play, "gg.programs.history")["gg.programs.history"].split("\n")
    assert lines == [
        "def history(limit: int = 100) -> list[PastProgram]",
        "Defined in `gg.programs`. Reach it with: import gg",
        "  limit: int = 100 — How many of the latest to list.",
        "",
        "Lists the programs that ran before this one, oldest first.",
    ]


def test_every_page_states_the_import_line(play):
    shown = play.shown(f"for hit in {EVERYTHING}: gg.views.open_docs_view(hit.key)")
    del shown["Search: search results"]
    assert all("Reach it with: import gg" in page for page in shown.values())


def test_all_spellings_of_a_target_place_one_page(play):
    turn = play("""
        for target in (gg.files.edit_file, 'edit_file', 'gg.files.edit_file', 'files.edit_file'):
            gg.views.open_docs_view(target)
    """)
    assert [m.selector for m in turn.messages] == ["gg.files.edit_file", "gg.ApiError"]


def test_a_bare_name_that_two_modules_use_opens_both(play):
    assert {"gg.docs.close", "gg.views.close"} <= set(pages(play, "'close'"))


@pytest.mark.parametrize(
    ("flags", "types"),
    [
        ({}, ["gg.tools.Out", "gg.tools.In", "gg.ApiError"]),
        ({"return": False}, ["gg.tools.In", "gg.ApiError"]),
        ({"parameters": False, "errors": False}, ["gg.tools.Out"]),
        ({"return": False, "parameters": False, "errors": False}, []),
    ],
)
def test_the_flags_choose_one_level_of_types(player, flags, types):
    import attrs

    deep = attrs.make_class("Deep", {"n": attrs.field(type=int)})
    made = [attrs.make_class(name, {"deep": attrs.field(type=deep)}) for name in ("In", "Out")]

    def convert(value: made[0]) -> made[1]:
        """Converts.

        Raises:
            ValueError: It cannot.
        """

    play = player(tools=[convert], docViewTypes=flags)
    assert list(pages(play, "'convert'")) == ["gg.tools.convert", *types]
    play("gg.docs.close_all()")
    assert list(pages(play, "'Out'")) == ["gg.tools.Out"]


def test_reopening_a_function_places_its_missing_types(play):
    pages(play, "'read_file'")
    assert play.value("[gg.docs.close('FileRead'), gg.docs.close('FileRead')]") == [1, 0]
    assert list(pages(play, "'read_file'")) == ["gg.files.FileRead"]
    assert play.value("gg.docs.close_all()") == 3


def test_a_target_that_is_no_function_and_no_name_is_refused_in_the_guest(player):
    calls = []
    play = player(on_event=lambda event: isinstance(event, events.Called) and calls.append(event))
    assert play.error("gg.views.open_docs_view(None)")[0] == "not-found"
    code, message = play.error("gg.views.open_docs_view(4.5)")
    assert code == "invalid-argument" and "float" in message
    assert play.error("gg.views.open_docs_view(print)")[0] == "invalid-argument"
    assert calls == []


@pytest.mark.parametrize(
    ("name", "offered"),
    [
        ("readFile", "`read_file`"),
        ("gg.views.read_file", "`read_file`"),
        ("write", "`write_file` or `write_memory`"),
        ("task", "`gg.tasks`"),
        ("raed_file", "`read_file`"),
        ("xylophone", None),
    ],
)
def test_did_you_mean(play, name, offered):
    code, message = play.error(f"gg.views.open_docs_view({name!r})")
    first, *second = message.split("\n")
    assert (code, first) == ("not-found", f"no documentation for `{name}`")
    if name == "task":
        assert second[0].count("`") == 6
    else:
        assert second == ([f"  Did you mean {offered}?"] if offered else [])


def test_undocumented_calls_are_judged_by_what_the_model_had_read(player):
    seen = []
    play = player(on_event=seen.append)
    first = play("gg.views.open_docs_view('tree')\ngg.files.tree()\ngg.files.tree()")
    counted = first.undocumented_calls
    assert (first.outcome, counted.calls) == ("progressed", 3)
    assert counted.operations == {"views.open_docs_view": 1, "files.tree": 2}
    second = play("gg.docs.close_all()\ngg.files.tree()\ngg.session.finish('done')")
    assert second.undocumented_calls.operations == {"docs.close_all": 1}
    executions = [e.undocumented_calls for e in seen if isinstance(e, events.CodeExecution)]
    assert executions == [counted, second.undocumented_calls]
    [warning] = [event for event in seen if isinstance(event, events.Log)]
    assert warning.level == "warn" and "files.tree" in warning.text


def test_a_refused_call_is_not_counted(player):
    turn = player(capabilities=[])("gg.files.tree()")
    assert turn.undocumented_calls.calls == 0
