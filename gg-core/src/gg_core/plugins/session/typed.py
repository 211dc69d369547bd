"""The `session` module of a run whose result has a type: `finish(summary, output)`."""

from __future__ import annotations

import json
from pathlib import Path

from attrs import evolve

from gg_core import ApiError, BoundModule, Caller, Ending, LaunchError, Toolbox
from gg_core.arm import Field, Json, ListOf, Module, Operation, Raises, Scalar
from gg_core.host import decode
from gg_core.plugins.session import operations
from gg_core.plugins.session.operations import BRIEF, REVIEWER, WORKER, end

FINISH, HAND_BACK = "session.finish", "session.hand_back"
MAX_SCHEMA_BYTES = 1 << 20

_STRING = Scalar("string")
_ENDS = "Ends your session when this program ends, unless it then fails."
_SUMMARY = "Your answer, or what you did, for whoever gave you the task."
_OUTPUT = "The result of the task."


def module_for_class(output_type: object) -> Toolbox:
    def finish(caller: Caller, summary: str, output: object) -> None:
        operations.finish(caller, summary)

    def hand_back(caller: Caller, summary: str) -> None:
        operations.finish(caller, summary)

    finish.__annotations__["output"] = output_type
    hand_back.__doc__ = f"{_ENDS}\n\nArgs:\n    summary: {_SUMMARY}"
    finish.__doc__ = f"{hand_back.__doc__}\n    output: {_OUTPUT}"
    toolbox = Toolbox("session", BRIEF, ends_session=True)
    for function in (finish, hand_back):
        toolbox.operation(role=WORKER)(function)
    for review in (operations.approve, operations.request_changes):
        toolbox.operation(role=REVIEWER)(review)
    return toolbox


def module_for_schema(path: Path) -> BoundModule:
    import jsonschema
    import referencing

    from gg_core.plugins import json_schema

    schema = _read_schema(path)
    try:
        validating = jsonschema.validators.validator_for(schema)
        validating.check_schema(schema)
    except (jsonschema.SchemaError, TypeError) as error:
        cause = getattr(error, "message", error)
        raise LaunchError(f"{path} is not a JSON Schema: {cause}") from None
    # With an empty registry, a reference to another document is never fetched.
    validator = validating(schema, registry=referencing.Registry())
    type_, doc = json_schema.Reader(schema, json_schema.Types("session")).result("output")
    summary = Field("summary", _STRING, _SUMMARY)
    output = Field("output", type_, doc or _OUTPUT, origin="output")

    def finish(caller: Caller, checked: dict[str, Json]) -> None:
        value = json_schema.to_schema([output], checked).get("output")
        try:
            mistake = jsonschema.exceptions.best_match(validator.iter_errors(value))
        except referencing.exceptions.Unresolvable as error:
            raise LaunchError(f"{path} refers to what is not in it: {error}") from None
        if mistake:
            raise ApiError("invalid-argument", f"output{mistake.json_path[1:]}: {mistake.message}")
        end(caller, Ending(checked["summary"], output=value))

    unfit = (Raises("invalid-argument", "The output breaks a rule of its type."),)
    items = Field("items", ListOf(_STRING), "One entry for each change that is needed.")
    declared = (
        Operation("session", "finish", _ENDS, "", (summary, output), raises=unfit, role=WORKER),
        Operation("session", "hand_back", _ENDS, "", (summary,), role=WORKER),
        Operation("session", "approve", f"Approves the work. {_ENDS}", role=REVIEWER),
        Operation(
            "session", "request_changes", f"Sends it back. {_ENDS}", "", (items,), role=REVIEWER
        ),
    )
    handlers = {
        "finish": finish,
        "hand_back": lambda caller, given: operations.finish(caller, **given),
        "approve": lambda caller, _: operations.approve(caller),
        "request_changes": lambda caller, given: operations.request_changes(caller, **given),
    }
    return BoundModule(Module("session", BRIEF, "", declared), handlers, ends_session=True)


def _read_schema(path: Path) -> Json:
    """Reads JSON from a file of any name, or from a pipe."""
    try:
        with path.open("rb") as file:
            if file.isatty():
                raise ValueError("it is a terminal, and not a file or a pipe")
            data = file.read(MAX_SCHEMA_BYTES + 1)
        if len(data) > MAX_SCHEMA_BYTES:
            raise ValueError(f"it is over the limit of {MAX_SCHEMA_BYTES:,} bytes")
        if not data.strip():
            raise ValueError("it is empty")
        return json.loads(decode(data))
    except (OSError, ValueError, RecursionError) as error:
        cause = getattr(error, "strerror", error)
        raise LaunchError(f"cannot read the output schema {path} as JSON: {cause}") from None


def keep_output(caller: Caller, output: Json) -> None:
    """Gives an ending the JSON from which its output's class was built, which a record can hold."""
    ending = caller.effects[-1]
    if caller.run.output is not None and isinstance(ending, Ending):
        end(caller, evolve(ending, output=output))
