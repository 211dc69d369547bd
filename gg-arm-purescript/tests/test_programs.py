"""Programs through the real compiler and the guest. Without purs, these are skipped."""

import os
import shutil

import pytest

from gg_arm_purescript import plugin
from gg_arm_purescript.prepare import build_sdk
from gg_core.arm import ErrorType, Invocation, Rejection

HEADER = "module Main where\nimport Prelude\nimport Gg as Gg\nimport Gg.Shop as Shop\n"
ORDER = {
    "item_name": 'a "b"\\\x00\r\n😀',
    "type": 'X "large"\x011',
    "count": -(2**53),
    "gift": True,
    "prices": {"__proto__": [None, {"amount": -1.5e-7}], "": []},
    "constructor": None,
    "extra": {"b": [None, True, -1, 1e300, "x", {}], "a": []},
}


def compiled(program):
    output = program.folder / "output"
    return {path.name for path in output.iterdir() if path.is_dir() and not path.is_symlink()}


def test_awkward_values_cross_both_ways(harness, table):
    echo = table[0].operations[0]
    inner = Invocation(echo, {"options": ORDER, "to_string": 2})
    assert (
        harness.run(plugin.gg_write_opening_program([Invocation(echo, {"options": inner})])) is None
    )
    assert [arguments for _, arguments in harness.shop.calls] == [
        {"options": ORDER, "to_string": 2},
        {"options": ORDER},
    ]


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        (
            'map (either _.text show) (Gg.attempt (Shop.find "x"))',
            "`find` failed (not-found): sold out",
        ),
        ('map (either _.code show) (Gg.attempt (Shop.find "x"))', "not-found"),
        ('map (either show show) (try (Shop.find "x"))', "`find` failed (not-found): sold out"),
        ('pure (show (error "boom"))', "Error: boom"),
        (
            'pure (show (Gg.field "k" <$> Gg.parseJson "{\\"k\\":[1,null]}"))',
            "(Right (Just [1,null]))",
        ),
        (
            'pure (show (Gg.parseJson """{"a":1,"b":2}""" == Gg.parseJson """{"b":2,"a":1}"""))',
            "true",
        ),
        ('pure (show (Gg.parseJson "[]" == Gg.parseJson "{}"))', "false"),
        ('pure (either (const "malformed") show (Gg.parseJson "{"))', "malformed"),
        ("pure (show (Gg.largeInt 9007199254740991.0))", "9007199254740991"),
    ],
)
def test_the_root_module(harness, expression, shown):
    imports = "import Data.Either (either)\nimport Effect.Exception (error, try)\n"
    assert harness.run(f"{HEADER}{imports}main = {expression} >>= Shop.show") is None
    assert harness.shop.shown == [shown]


@pytest.mark.parametrize(
    ("main", "line", "error_type"),
    [
        ('main = for_ [ 1 ] \\_ ->\n  Shop.find "x"', 9, ErrorType.API_ERROR),
        ('main = Shop.show "a" *>\n  Shop.find "x"', 9, ErrorType.API_ERROR),
        (
            'main = Gg.attempt (Shop.find "x") >>= either\n  (\\e -> Gg.rethrow e)\n  pure',
            9,
            ErrorType.API_ERROR,
        ),
        ('main = do\n  _ <- Gg.attempt (Shop.find "x")\n  throw "no"', 10, ErrorType.THROW),
        ('main = void $ Gg.attempt do\n  Shop.show "a"\n  throw "no"', 10, ErrorType.THROW),
    ],
)
def test_a_failure_is_placed_even_when_a_combinator_runs_it(harness, main, line, error_type):
    imports = "import Data.Either\nimport Data.Foldable (for_)\nimport Effect.Exception (throw)\n"
    failure = harness.run(HEADER + imports + main)
    assert (failure.type, failure.line) == (error_type, line)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (HEADER + "x = 1", "Cannot import value main"),
        (HEADER + "main = pure 1", "Could not match type"),
        (HEADER + 'foreign import f :: Int\nmain = Shop.show ""', "foreign module implementation"),
        (HEADER + 'import Effect.Aff\nmain = Shop.show ""', "Module Effect.Aff was not found"),
        ("module Data.Maybe where\nmain = 1", "defined multiple times"),
        ("main = 1", "Unable to parse module"),
        ("", "Unable to parse module"),
    ],
)
def test_what_is_not_a_program_is_a_compiler_error(harness, source, words):
    rejection = harness.run(source)
    assert isinstance(rejection, Rejection)
    assert words in rejection.text


def test_the_module_may_have_any_name(harness):
    header = HEADER.replace("module Main", "-- module Decoy\n{- x -} module Été.Program (main)")
    assert harness.run(header + 'main = Shop.show "a"') is None
    assert harness.shop.shown == ["a"]


def test_a_turn_compiles_only_its_own_modules(harness):
    program, _ = harness.prepare(HEADER + 'main = Shop.show "a"')
    assert compiled(program) == {"Main", "Gg.Internal.Entry"}
    assert not (program.folder / "output/Data.String").exists()


def test_a_turn_takes_only_the_parts_that_it_names(harness):
    main = "import Gg.Large as L\nmain = L.tool49 Shop.SizeSmall >>= show >>> Shop.show"
    assert harness.run(HEADER + main) is None
    assert harness.shop.shown == ["{ size: SizeSmall }"]
    program, _ = harness.prepare(HEADER + main)
    parts = {path.name for path in program.folder.glob("output/Gg.Large.*")}
    assert parts == {"Gg.Large.Part1", "Gg.Large.Part4"}


def test_the_catalogue_has_every_part(harness):
    root, shop, large = plugin.gg_generate_catalogue(None, harness.sdk, harness.host)
    assert [each.name for each in root.types] == ["ApiError", "Json"]
    assert sorted(each.name for each in large.functions) == sorted(f"tool{n}" for n in range(50))
    parameters = shop.functions[0].signatures[0].parameters
    assert [(p.name, p.type, p.default, p.by_name) for p in parameters] == [
        ("options", "Order", None, False),
        ("size", "Size", "SizeSmall", True),
        ("toString", "Number", None, True),
    ]


def test_code_modules_keep_their_lines_whatever_they_call_themselves(harness):
    first = harness.wrap(
        "first_aid",
        "\ufeffmodule Main where\r\nimport Gg.Shop as Shop\r\n\r\nlook x = Shop.find x\r\n",
    )
    second = harness.wrap("second", 'module Main where\nimport Gg.Large (tool3)\nwhat = "x"')
    imports = "import Lib.FirstAid (look)\nimport Lib.Second (what)\n"
    failure = harness.run(f'{HEADER}{imports}main = do\n  look what\n  Shop.show ""', first, second)
    assert "(lib/first_aid.purs:4:" in failure.text
    assert harness.wrap("third", "module Third where\n\nx = y").line == 3


def test_a_cache_that_was_copied_is_not_compiled_again(harness, monkeypatch, tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    for entry in build_sdk(harness.sdk, harness.host).entries:
        shutil.copytree(entry, cache / entry.name, copy_function=shutil.copyfile)
    # Newer than all that import it, which purs would take as a reason to compile them again.
    for file in cache.glob("*/output/Data.Unit/*"):
        os.utime(file, (2**32, 2**32))
    monkeypatch.setenv("GG_CACHE_DIR", str(cache))
    program, prepared = harness.prepare(HEADER + 'main = Shop.show "a"')
    assert not isinstance(prepared, Rejection)
    assert compiled(program) == {"Main", "Gg.Internal.Entry"}
