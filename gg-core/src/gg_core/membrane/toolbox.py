"""Turns typed, documented Python functions into a module of operations."""

from __future__ import annotations

import builtins
import contextlib
import functools
import inspect
import typing
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from attrs import frozen

from gg_core.membrane.constraints import Constraints, is_constrained
from gg_core.membrane.describing import Describer, UncrossableError
from gg_core.membrane.docstrings import read_docstring
from gg_core.membrane.records import NO_DEFAULT, converter
from gg_core.membrane.table import BoundModule, CallContext, Handler
from gg_core.schema.catalogue import split_brief
from gg_core.schema.failures import CODES, ApiError, Code, LaunchError, StoppedError
from gg_core.schema.naming import Scope
from gg_core.schema.table import Module, Operation, Raises
from gg_core.schema.types import Field, Json, Scalar, Type

Function = TypeVar("Function", bound=Callable[..., Any])

_CODES: tuple[tuple[type[Exception], Code], ...] = (
    (FileNotFoundError, "not-found"),
    (LookupError, "not-found"),
    (FileExistsError, "conflict"),
    (PermissionError, "denied"),
    (ValueError, "invalid-argument"),
    (TypeError, "invalid-argument"),
)


@frozen
class _Declared:
    function: Callable[..., Any]
    capability: str | None
    role: str | None

    @property
    def source(self) -> Any:
        """The function under any partials, which has the name and the docstring."""
        function = self.function
        while isinstance(function, functools.partial):
            function = function.func
        return function

    @property
    def name(self) -> str:
        return str(getattr(self.source, "__name__", type(self.source).__name__))

    def hints(self) -> dict[str, Any]:
        annotated = self.source if inspect.isroutine(self.source) else type(self.source).__call__
        return typing.get_type_hints(annotated, include_extras=True)

    def parameters(self) -> list[inspect.Parameter]:
        """Returns the parameters that the model chooses, and so none that a partial has bound."""
        function, bound = self.function, getattr(self.function, "keywords", ())
        if isinstance(function, functools.partial):
            function = functools.partial(function.func, *function.args, **function.keywords)
        return [p for p in inspect.signature(function).parameters.values() if p.name not in bound]


class Toolbox:
    """A module of operations.

    A function's annotations give its types and its docstring gives its documentation. A first
    parameter annotated `Caller` receives the calling agent and is not part of the operation.

    Args:
        id: The module's name in every SDK.
        doc: One line that says what the module is for, then any detail.
        functions: The operations of the capability that is named after the module.
        by_default: Whether an agent whose configuration lists no capabilities holds them.
        builtin: Set for gg-core's own. Of their exceptions only an `OSError` becomes an
            `ApiError`, and the rest end the run as faults of gg's.
        ends_session: See `BoundModule`, as for `only_shows`.
    """

    def __init__(
        self,
        id: str,
        doc: str,
        functions: Iterable[Callable[..., Any]] = (),
        *,
        by_default: bool = True,
        builtin: bool = False,
        ends_session: bool = False,
        only_shows: bool = False,
    ) -> None:
        self.id = id
        self._doc = inspect.cleandoc(doc)
        self._flags = by_default, ends_session, only_shows
        self._builtin = builtin
        self._contained: tuple[type[BaseException], ...] = (
            (OSError,) if builtin else (Exception, SystemExit)
        )
        self._declared = [_Declared(function, id, None) for function in functions]

    def operation(
        self, capability: str | None = None, *, role: str | None = None
    ) -> Callable[[Function], Function]:
        """Returns a decorator for an operation. With neither argument, every agent holds it."""

        def declare(function: Function) -> Function:
            self._declared.append(_Declared(function, capability, role))
            return function

        return declare

    def announce_inputs(self, describer: Describer) -> None:
        """Tells the describer which records are inputs. Any mistake is left for `bind`."""
        for declared in () if self._builtin else self._declared:
            with contextlib.suppress(Exception):
                hints = declared.hints()
                for parameter in declared.parameters():
                    describer.expect_input(hints[parameter.name])

    def bind(self, describer: Describer) -> BoundModule:
        operations, handlers, scope = [], {}, Scope()
        for declared in self._declared:
            name = scope.claim(declared.name)
            try:
                operation, handlers[name] = self._describe(declared, name, describer)
            except (TypeError, NameError, SyntaxError, AttributeError, ValueError) as error:
                raise LaunchError(f"{self.id}.{declared.name}: {error}") from None
            operations.append(operation)
        module = Module(self.id, *split_brief(self._doc), tuple(operations), self._builtin)
        return BoundModule(module, handlers, *self._flags)

    def _describe(
        self, declared: _Declared, name: str, describer: Describer
    ) -> tuple[Operation, Handler]:
        hints, parameters = declared.hints(), declared.parameters()
        documentation = read_docstring(declared.source)
        fields: list[Field] = []
        constraints: list[Constraints] = []
        scope = Scope()
        for parameter in parameters:
            if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                raise UncrossableError(f"`{parameter}` takes any number of arguments")
            if parameter.name not in hints:
                raise UncrossableError(f"`{parameter.name}` has no type annotation")
            if _is_caller(hint := hints[parameter.name]):
                continue
            default, doc = parameter.default, documentation.members.get(parameter.name, "")
            if is_constrained(hint, default):
                constraints.append(found := Constraints(parameter, hint))
                default, doc = found.default, doc or found.doc
            fields.append(
                describer.field(
                    parameter.name, hint, default, doc, module=self.id, scope=scope, inbound=True
                )
            )
        result: Type | None = None
        if (returned := hints.get("return", Any)) is not type(None):
            try:
                result = describer.describe(
                    returned, f"{name}_result", module=self.id, inbound=False
                )
            except UncrossableError as error:
                raise UncrossableError(f"its result: {error}") from None
        operation = Operation(
            self.id,
            name,
            documentation.brief or f"Calls {name}.",
            documentation.detail,
            tuple(sorted(fields, key=lambda field: field.optional)),
            result,
            documentation.returns,
            tuple(Raises(_declared_code(kind), when) for kind, when in documentation.raises),
            declared.capability,
            declared.role,
        )
        handler = self._handler(declared.function, parameters, hints, constraints, operation)
        return operation, handler

    def _handler(
        self,
        function: Callable[..., Any],
        signature: list[inspect.Parameter],
        hints: dict[str, Any],
        constraints: list[Constraints],
        operation: Operation,
    ) -> Handler:
        parameters = [(p.name, p) for p in signature]
        callers = {p.name for p in signature if _is_caller(hints[p.name])}
        by_position = {p.name for p in signature if p.kind is p.POSITIONAL_ONLY}
        structured = [p.origin or p.name for p in operation.parameters if not _plain(p.type)]

        def handle(caller: CallContext, arguments: dict[str, Json]) -> Json:
            try:
                for key in structured:
                    if key in arguments:
                        arguments[key] = converter().structure(arguments[key], hints[key])
                for each in constraints:
                    each.apply(arguments)
                positional = []
                for name, parameter in parameters:
                    if name in callers:
                        arguments[name] = caller
                    elif name not in arguments:
                        default = parameter.default
                        arguments[name] = None if default is NO_DEFAULT else default
                    if name in by_position:
                        positional.append(arguments.pop(name))
                result = function(*positional, **arguments)
                return caller.wait_for(result) if inspect.isawaitable(result) else result
            except (ApiError, StoppedError):
                raise
            except self._contained as error:
                raise ApiError(_code_of(type(error)), f"{type(error).__name__}: {error}") from error

        return handle


def _is_caller(hint: object) -> bool:
    return CallContext in getattr(hint, "__mro__", ())


def _plain(type_: Type) -> bool:
    """Says whether the checked JSON is already the Python value."""
    inner = getattr(type_, "inner", type_)
    return isinstance(inner, Scalar)


def _code_of(exception: type) -> Code:
    return next((code for kind, code in _CODES if issubclass(exception, kind)), "io-error")


def _declared_code(name: str) -> str:
    """Returns the code for a name under `Raises`, which is a code or a built-in exception."""
    exception = getattr(builtins, name, None)
    return name if name in CODES else _code_of(exception if isinstance(exception, type) else object)
