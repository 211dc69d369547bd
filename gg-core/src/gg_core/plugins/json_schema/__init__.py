"""Types from JSON Schema, for any plugin whose operations are declared so. It has no hooks."""

from gg_core.plugins.json_schema.prose import one_line
from gg_core.plugins.json_schema.reading import JSON, Reader, Types, claim_all
from gg_core.plugins.json_schema.values import from_schema, to_schema

__all__ = ["JSON", "Reader", "Types", "claim_all", "from_schema", "one_line", "to_schema"]
