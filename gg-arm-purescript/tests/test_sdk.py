"""Rendering, which needs no compiler."""

import pytest

from gg_arm_purescript import plugin
from gg_arm_purescript.builds import mentioned_modules
from gg_arm_purescript.prepare import rename_module
from gg_arm_purescript.spelling import string_literal
from gg_core.arm import Enum, Field, Invocation, Module, Operation, Variant


def test_required_arguments_are_curried_and_options_are_one_record(table):
    source = plugin.gg_render_sdk(table)["Gg/Shop.purs"]
    assert (
        "\necho :: forall given omitted. Union given omitted (size :: Size, toString :: Number)"
        " => Order -> Record given -> Effect Order\necho options options' =" in source
    )
    assert "\nclass_ :: Effect Unit\n" in source
    assert "  , prices :: Map String (Array (Maybe Maybe_))\n" in source


def test_a_description_stays_in_its_comment(table):
    lines = plugin.gg_render_sdk(table)["Gg/Shop.purs"].splitlines()
    hostile = [line for line in lines if "Evil" in line or "main" in line or "forged" in line]
    assert len(hostile) == 3
    assert all(line.startswith("-- | ") for line in hostile)


def test_an_escape_does_not_swallow_the_digits_after_it():
    assert string_literal('\x01a"\\\n\ud800é😀') == r'"\x000001a\"\\\n\x00d800é😀"'


def test_constructors_that_would_clash_stay_distinct():
    sort = Enum("m", "Sort", "", (Variant("order_up", "order_up"),))
    order = Enum("m", "SortOrder", "", (Variant("up", "up"),))
    operation = Operation("m", "f", "F.", parameters=(Field("a", sort), Field("b", order)))
    modules = [Module("m", "M.", "", (operation,))]
    source = plugin.gg_render_sdk(modules)["Gg/M.purs"]
    assert "data Sort\n  = SortOrderUp\n" in source
    assert "data SortOrder\n  = SortOrderUp'\n" in source
    calls = [Invocation(operation, {"a": "order_up", "b": "up"})]
    assert "M.f M.SortOrderUp M.SortOrderUp'\n" in plugin.gg_write_opening_program(calls, modules)


def test_a_large_module_is_split_and_declares_each_type_once(table):
    files = plugin.gg_render_sdk(table)
    parts = [text for name, text in files.items() if name.startswith("Gg/Large/")]
    assert files["Gg/Large.purs"].count(" as Exports\n") == len(parts) == 4
    assert sum(part.count("\ntype Reply1 =") for part in parts) == 1
    assert "tool49 :: Gg.Shop.Size -> Effect Gg.Large.Part1.Reply1\n" in parts[-1]


def test_the_opening_program_binds_a_nested_call_first(table):
    _, keyword, find, show = table[0].operations
    calls = [
        Invocation(show, {"text": Invocation(find, {"where": 'a "b"'})}),
        Invocation(keyword, {}),
        Invocation(table[1].operations[0], {"size": "small"}),
    ]
    assert plugin.gg_write_opening_program(calls) == (
        "module Main where\n\nimport Prelude\n\n"
        "import Effect (Effect)\nimport Gg.Large as Large\nimport Gg.Shop as Shop\n\n"
        "main :: Effect Unit\nmain = do\n"
        '  result1 <- Shop.find "a \\"b\\""\n'
        "  Shop.show result1\n"
        "  Shop.class_\n"
        "  void $ Large.tool0 Shop.SizeSmall\n"
    )


@pytest.mark.parametrize(
    ("source", "renamed"),
    [
        ("module A where\r\nx = 1", "module Lib.B where\r\nx = 1"),
        (
            "-- module C\n{- module D -} module\n A.Z (module A.Z, module A.Zs) where"
            ' s="module A.Z"',
            "-- module C\n{- module D -} module\n Lib.B (module Lib.B, module A.Zs) where"
            ' s="module A.Z"',
        ),
        (
            "module A ( somewhere -- where\n , module A) where",
            "module Lib.B ( somewhere -- where\n , module Lib.B) where",
        ),
        ("x = 1", "x = 1"),
        ("module A " + "{-" * 100_000, "module Lib.B " + "{-" * 100_000),
    ],
    ids=["plain", "decoys", "exports", "headless", "unclosed"],
)
def test_only_a_modules_own_name_is_replaced(source, renamed):
    assert rename_module(source, "Lib.B") == renamed


def test_an_import_is_found_however_it_is_written():
    source = "import {- a -}Data.Map(Map)\nimport\n  Data.List.Lazy as L"
    assert mentioned_modules(source) == {"Data.Map", "Map", "Data.List.Lazy", "L"}
