"""Spells the table's names in PureScript."""

from gg_core.arm import Naming

KEYWORDS = (
    "ado case class data derive do else false forall foreign if import in infix infixl infixr "
    "instance let module newtype of then true type where"
)
NAMING = Naming("camel", frozenset(KEYWORDS.split()), call_format="{Module}.{name}")
