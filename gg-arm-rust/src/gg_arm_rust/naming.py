"""Spells the table's names in Rust."""

from gg_core.arm import Naming

KEYWORDS = """
abstract as async await become box break const continue crate do dyn else enum extern false final
fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static
struct super trait true try type typeof unsafe unsized use virtual where while yield
"""
NAMING = Naming("snake", frozenset(KEYWORDS.split()), call_format="{module}::{name}")
