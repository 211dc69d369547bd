"""Each cell fails, and for the right reason, on an arm that is broken on purpose."""

import re
import shutil
import subprocess
import threading
from collections import ChainMap

import pytest
from attrs import evolve

from gg_arm_python import plugin as python
from gg_arm_python.failure import render_failure
from gg_conformance import CELLS, Verdict, check_arm
from gg_core.arm import ErrorType, Invocation, cache_path


def rewriting(change, when=lambda program: True):
    """Gives the guest something other than what the model wrote."""

    def prepare(program, sdk, host):
        prepared = python.gg_prepare_program(program, sdk, host)
        changed = {"program.py": change(program.source)} if when(program) else {}
        return evolve(prepared, resources=ChainMap(changed, prepared.resources))

    return {"gg_prepare_program": prepare}


def replacing(old, new):
    return rewriting(lambda source: source.replace(old, new))


def binding(name, change):
    """Changes one declaration of the SDK."""

    def prepare(program, sdk, host):
        prepared = python.gg_prepare_program(program, sdk, host)
        changed = {name: change(prepared.resources[name])} if name in prepared.resources else {}
        return evolve(prepared, resources=ChainMap(changed, prepared.resources))

    return {"gg_prepare_program": prepare}


def unescaped_docstrings():
    def prepare(program, sdk, host):
        prepared = python.gg_prepare_program(program, sdk, host)
        changed = {
            name: f'"""{operation.brief} {operation.detail}"""\n{prepared.resources[name]}'
            for module in sdk.modules
            for operation in module.operations
            if (name := f"gg.{operation.id}") in prepared.resources
        }
        return evolve(prepared, resources=ChainMap(changed, prepared.resources))

    return {"gg_prepare_program": prepare}


def failing(change):
    return {"gg_render_failure": lambda execution: change(render_failure(execution))}


def wording(pattern, replacement):
    return failing(lambda failure: evolve(failure, text=re.sub(pattern, replacement, failure.text)))


def filing(type_):
    return failing(lambda failure: evolve(failure, type=type_))


def documenting(module=lambda doc: doc, function=lambda doc: doc):
    change_module = module

    def generate(module, sdk, host):
        docs = python.gg_generate_catalogue(module, sdk, host)
        return [
            evolve(change_module(doc), functions=tuple(filter(None, map(function, doc.functions))))
            for doc in docs
        ]

    return {"gg_generate_catalogue": generate}


def writing(change):
    """Changes the arguments of every call that the arm writes."""

    def changed(value):
        if not isinstance(value, Invocation):
            return value
        arguments = {name: changed(each) for name, each in value.arguments.items()}
        return Invocation(value.operation, change(arguments))

    def write(calls):
        return python.gg_write_opening_program(list(map(changed, calls)))

    return {"gg_write_opening_program": write}


def compiling(run):
    def prepare(program, sdk, host):
        run(program, host)
        return python.gg_prepare_program(program, sdk, host)

    return {"gg_prepare_program": prepare}


def wrapping_modules():
    def wrap(module, sdk, host):
        wrapped = module.folder / "wrapped" / module.path.name
        wrapped.parent.mkdir()
        wrapped.write_bytes(b"import gg\n" + module.path.read_bytes())
        return python.gg_wrap_module(evolve(module, path=wrapped), sdk, host)

    return {"gg_wrap_module": wrap}


def sharing_one_file():
    together, latest = threading.Barrier(8), []

    def share(source):
        latest.append(source)
        together.wait(60)
        return latest[-1]

    return rewriting(share, lambda program: "own" in program.source)


def dead_after_a_limit():
    def prepare(source):
        return "raise SystemExit(1)" if "plain" in source else source

    return rewriting(prepare)


def one_line_down(found):
    return f"line {int(found[1]) + 1}"


def no_parameters(doc):
    return evolve(doc, signatures=tuple(evolve(each, parameters=()) for each in doc.signatures))


OFF_BY_ONE = wording(r"line (\d+)", one_line_down)
SDK_FRAME = '\n  File "gg/sdk.py", line 9, in read_file\n'
SHOW_PRINTS = "import gg; print = lambda text: gg.views.open_text('out', text)\n"


def outside_the_workspace(program, sdk, host):
    prepared = python.gg_prepare_program(program, sdk, host)
    moved = {"program.py": program.source.replace("folder/", "/tmp/folder/")}
    return evolve(prepared, resources={**prepared.resources, **moved})


BROKEN = [
    (
        "paths.no_cache",
        wording("Traceback", str(cache_path("sdk", "key"))),
        "no path of gg's cache",
    ),
    ("paths.relative", {"gg_prepare_program": outside_the_workspace}, "it failed with"),
    ("authorship.alone", rewriting("import os; {}".format), "wrapped or rewritten"),
    ("authorship.alone", rewriting(lambda s: re.sub("#.*", "", s)), "neither a compiler nor"),
    ("authorship.alone", rewriting(lambda s: s.replace(" \t\n", "\n")), "wrapped or rewritten"),
    (
        "authorship.with_module",
        rewriting("import lib; {}".format, lambda program: program.modules),
        "wrapped or rewritten",
    ),
    ("authorship.awkward_bytes", replacing("\r\n", "\n"), "wrapped or rewritten"),
    ("authorship.awkward_bytes", rewriting(lambda s: s.removesuffix("\n") + "\n"), "rewritten"),
    ("authorship.first_line", OFF_BY_ONE, "must name line 1 of program.py, and names [2]"),
    ("authorship.first_line", wording(r" \^", "^"), "must point at column 11, not [10]"),
    ("authorship.first_line", rewriting("import os; {}".format), "must point at column 11"),
    ("authorship.last_line", OFF_BY_ONE, "must name line 3"),
    ("authorship.last_line", filing(ErrorType.THROW), "must be compile_error"),
    ("authorship.module_diagnostic", wrapping_modules(), "line 7 of gate_broken.py, and names [8]"),
    ("failures.api_error", filing(ErrorType.TRAP), "must be program_api_error"),
    ("failures.api_error", wording("\n… and .*", ""), "frames must be counted"),
    ("failures.api_error", wording("\n(?=gg.ApiError)", SDK_FRAME), "survives, in gg/sdk.py"),
    ("failures.api_error", wording("\n(?=gg.Api)", "\n  at gg.Files.read\n"), "at gg.Files.read"),
    ("failures.api_error", wording("more frames", "more frame"), "must read like"),
    ("failures.native_fault", wording("IndexError.*", "It failed."), "must say 'IndexError"),
    ("failures.native_fault", OFF_BY_ONE, "must name line 10"),
    ("failures.failure_value", replacing("sys.exit", "print"), "and is None"),
    ("failures.recursion", filing(ErrorType.TRAP), "must be program_throw, and is sandbox_trap"),
    ("failures.exit", wording("status 3", "status 1"), "must name the status"),
    ("failures.both_lines", wording(".*<module>\n", ""), "must name line 7"),
    (
        "failures.both_lines",
        rewriting("import lib\n{}".format, lambda program: program.modules),
        "nested, with a module: the error must name line 3",
    ),
    ("failures.in_module", wording(".*gate_tools.py.*\n", ""), "line 11 of gate_tools.py"),
    ("imports.sdk", rewriting("import gg; {}".format), "without its import"),
    (
        "imports.module",
        rewriting("from lib import gate_tools; {}".format, lambda program: program.modules),
        "without its import",
    ),
    ("catalogue.documented", documenting(function=lambda d: evolve(d, brief="")), "its brief"),
    ("catalogue.documented", documenting(function=no_parameters), "the parameter"),
    ("catalogue.documented", documenting(function=lambda d: evolve(d, failures=())), "the failure"),
    ("catalogue.documented", documenting(lambda d: evolve(d, types=())), "error type"),
    (
        "catalogue.import_lines",
        documenting(lambda doc: evolve(doc, import_line=f"import {doc.id or 'gg'}")),
        "it failed with program_unknown_name",
    ),
    ("catalogue.callable", replacing("remove_task", "unbound"), "it failed with"),
    (
        "catalogue.callable",
        writing(lambda given: {k: v for k, v in given.items() if k != "limit"}),
        "the host must receive",
    ),
    ("catalogue.round_trip", replacing("2147483648", "2147483647"), "integers, as written"),
    (
        "catalogue.round_trip",
        binding(
            "gg.post.echo",
            "{}\n_echo = echo\ndef echo(value):\n"
            "    return __import__('copy').replace(_echo(value), zero=None)\n".format,
        ),
        "zero, sent back, must arrive as 0, not null",
    ),
    ("catalogue.module_pages", documenting(function=lambda doc: None), "twice must have a page"),
    (
        "tools.user_tool",
        writing(lambda given: {k: v for k, v in given.items() if k != "note"}),
        "ring twice",
    ),
    ("tools.illegal_names", replacing("get_item_2", "get_item"), "received ('get-item', None)"),
    ("tools.reserved_names", replacing("lambda_", "lambda"), "it failed with compile_error"),
    ("tools.hostile_descriptions", unescaped_docstrings(), "it failed with"),
    (
        "tools.hostile_descriptions",
        documenting(function=lambda doc: evolve(doc, brief="", detail="", returns="", failures=())),
        "is cut short",
    ),
    ("trimming.compiler", wording("SyntaxError", "Mistake"), "did not emit this"),
    ("trimming.compiler", wording(r"(.*)\n(.*)$", r"\2\n\1"), "not in this order"),
    ("trimming.runtime", wording("\n… and .*", ""), "and 0 are counted"),
    ("trimming.runtime", wording("flood 2\n", ""), "961 lines were dropped, and 960 are counted"),
    ("trimming.runtime", wording("flood 2\n", "flood 2!\n"), "rewritten or reordered"),
    ("limits.busy_loop", dead_after_a_limit(), "plain, after busy_loop: it failed"),
    ("limits.catching_loop", replacing("while True", "for _ in range(9)"), "be sandbox_timeout"),
    ("limits.sleep", replacing("time.sleep(60)", "pass"), "must be sandbox_timeout"),
    ("limits.memory", filing(ErrorType.THROW), "must be sandbox_out_of_memory"),
    (
        "isolation.scratch_file",
        compiling(lambda p, host: host.run(["true"], p.folder, read=[p.folder.parent])),
        "true may read outside",
    ),
    (
        "isolation.scratch_file",
        compiling(lambda program, host: subprocess.run(["true"], check=True)),
        "starts true itself",
    ),
    ("data.json", replacing(": total}", ": total % 2**32}"), "the view json must be shown"),
    ("data.regex", replacing("(\\d+)", "(\\d)"), "the view regex"),
    ("data.time_zones", replacing("Europe/Berlin", "Etc/GMT-1"), "the view time_zones"),
    ("data.gzip", replacing('gzip.open("/tmp', 'open("/tmp'), "again.gz must hold"),
    ("data.sha256", replacing('file, "sha256"', 'file, "sha1"'), "the view sha256"),
    (
        "data.temporary_file",
        replacing("read_text())", "read_text()); Path(file.name).unlink()"),
        "must be left",
    ),
    ("data.file_modes", replacing("0o777", "0"), "the view file_modes"),
    ("data.refused_write", replacing('"report.md"', '"/tmp/report.md"'), "a notice must name"),
    ("data.subprocess", replacing("subprocess.run", "print"), "a notice must name"),
    ("data.socket", replacing("socket.create_connection", "print"), "a notice must name"),
    ("data.missing_package", replacing("no_such_package", "other"), "must name no_such_package"),
    ("data.timeout_line", {"gg_locate_timeout": None}, "must name line 5 first"),
    ("data.sleep_line", rewriting(lambda source: "\n" + source), "must name line 6 first"),
    ("isolation.eight_at_once", sharing_one_file(), "the view own must be shown"),
    ("turns.ending_in_try", replacing('ending")', 'ending"); exit()'), "the handler"),
    ("turns.whole_summary", rewriting(lambda s: s.replace("\\n", " ")), "the summary arrived as"),
    ("turns.ending_in_comment", replacing("# gg.session", "gg.session"), "outcome is finished"),
    ("turns.nothing_lost_or_stale", wording("to standard error\n", ""), "to standard error"),
    (
        "turns.nothing_lost_or_stale",
        wording("(?=SyntaxError)", "to standard error\n"),
        "its diagnostic alone",
    ),
    ("turns.only_prints", rewriting(lambda source: SHOW_PRINTS + source), "its logs are ''"),
]


@pytest.mark.parametrize(("cell", "hooks", "problem"), BROKEN, ids=[row[0] for row in BROKEN])
def test_cell_fails(arm_with, cell, hooks, problem):
    [result] = check_arm(arm_with(**hooks), cells=[cell])
    assert result.verdict is Verdict.FAILED
    assert problem in result.detail.partition("\n")[0]


def test_every_cell_has_a_broken_arm():
    # What breaks the last is a page, in test_docs.py.
    assert {cell for cell, _, _ in BROKEN} | {"docs.programs"} == CELLS.keys()


def test_an_arm_may_lack_data_work_or_have_one_program_for_several_cells(arm_with, gates):
    programs = [(gates / f"data/{name}.py").read_text() for name in ("json", "regex")]
    shutil.rmtree(gates / "data")
    arm, cells = arm_with(gg_conformance_folder=lambda: gates), ["data.json", "data.regex"]
    lacking = [(result.verdict, result.ok) for result in check_arm(arm, cells=cells)]
    assert lacking == [(Verdict.LACKING, True)] * 2
    (gates / "data").mkdir()
    (gates / "data/combined.py").write_text("".join(programs))
    assert [result.verdict for result in check_arm(arm, cells=cells)] == [Verdict.PASSED] * 2


def test_the_arm_that_they_are_made_from_passes(arm_with):
    assert [result for result in check_arm(arm_with()) if not result.ok] == []


def test_a_compiler_that_reads_outside_is_caught_by_the_arms_own_program(arm_with, gates):
    (gates / "reads_outside.py").write_text("#include SCRATCH_FILE\n")

    def include(source):
        with open(source.split()[1]) as file:
            return file.read()

    hooks = rewriting(include, lambda program: program.source.startswith("#include"))
    arm = arm_with(**hooks, gg_conformance_folder=lambda: gates)
    [result] = check_arm(arm, cells=["isolation.scratch_file"])
    assert result.detail.startswith("reads_outside: the compiler read the file")
