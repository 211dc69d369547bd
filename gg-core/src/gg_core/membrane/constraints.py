"""What pydantic's `Field` and constrained types say about a function's parameter."""

from __future__ import annotations

import inspect
import typing
from typing import Any

from gg_core.membrane.records import NO_DEFAULT
from gg_core.schema.failures import ApiError


def is_constrained(annotation: Any, default: object = None) -> bool:
    """Says whether a parameter has pydantic's notes, without importing pydantic to find out."""
    notes = (default, *getattr(annotation, "__metadata__", ()))
    return any(
        type(note).__module__.partition(".")[0] in ("pydantic", "annotated_types") for note in notes
    ) or any(map(is_constrained, typing.get_args(annotation)))


class Constraints:
    def __init__(self, parameter: inspect.Parameter, annotation: Any) -> None:
        import pydantic

        given = parameter.default
        fields: dict[str, Any] = {
            "value": annotation if given is NO_DEFAULT else (annotation, given)
        }
        config = pydantic.ConfigDict(arbitrary_types_allowed=True)
        self._model = pydantic.create_model("Parameter", __config__=config, **fields)
        self._name = parameter.name
        field = self._model.model_fields["value"]
        self.default: object = NO_DEFAULT if field.is_required() else field.default
        self.doc = field.description or ""

    def apply(self, arguments: dict[str, Any]) -> None:
        """Checks the parameter's value, or supplies its default."""
        import pydantic

        absent = self._name not in arguments and self.default is not NO_DEFAULT
        given = {} if absent else {"value": arguments.get(self._name)}
        try:
            arguments[self._name] = vars(self._model.model_validate(given, by_name=True))["value"]
        except pydantic.ValidationError as error:
            causes = "; ".join(each["msg"] for each in error.errors()[:5])
            raise ApiError("invalid-argument", f"`{self._name}`: {causes}") from None
