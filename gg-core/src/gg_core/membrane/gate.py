"""Checks, carries out and records one program's calls."""

from __future__ import annotations

import json
import time
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from attrs import Factory, define

from gg_core.host.trimming import cut_line
from gg_core.membrane.table import Table
from gg_core.membrane.values import Checker, well_formed
from gg_core.schema.failures import ApiError
from gg_core.schema.naming import Naming
from gg_core.schema.table import Operation
from gg_core.schema.types import Json

MAX_RECORDED_BYTES = 2000
MAX_ERROR_CHARS = 4000
MAX_RESULT_BYTES = 64 << 20

_WORD_BYTES = bytes(byte for byte in range(33, 256) if byte not in b'"\\,:')
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Call(NamedTuple):
    """A call and its result, as the record keeps them: long texts are cut."""

    operation: str
    arguments: str
    result: str
    code: str | None
    """The error's code, if the call failed. `result` then holds its message."""
    duration_ms: float


@define
class Membrane:
    table: Table
    grant: frozenset[str]
    naming: Naming
    perform: Callable[[str, dict[str, Json]], Json]
    """Carries out a call that is granted and well formed, given its id and its arguments."""
    record: Callable[[Call], None]
    documented: Callable[[str], bool] | None = None
    """Whether the model had read an operation's page. None for gg's own programs."""
    undocumented: Counter[str] = Factory(Counter)
    first_refusal: str | None = None
    """The first call that failed, whether or not the program caught the error."""

    def call(self, operation: str, payload: bytes) -> bytes:
        started = time.perf_counter()
        code = None
        try:
            result = self._dispatch(operation, payload)
            reply = b'{"ok":%b}' % result
        except ApiError as error:
            code, result = error.code, well_formed(error.message).encode()
            reply = self._failed(operation, error)
            self.first_refusal = self.first_refusal or f"{operation}: {_excerpt(result)}"
        elapsed = round((time.perf_counter() - started) * 1000, 3)
        self.record(Call(operation, _excerpt(payload), _excerpt(result), code, elapsed))
        return reply

    def refuse(self, operation: str, message: str) -> bytes:
        return self._failed(operation, ApiError("limit-exceeded", message))

    def _dispatch(self, id_: str, payload: bytes) -> bytes:
        operation = self.table.operations.get(id_)
        if operation is None:
            raise ApiError("unavailable", "there is no such operation")
        if id_ not in self.grant:
            raise ApiError("unavailable", "this agent does not hold that call")
        module = self.table.bound[operation.module]
        if self.documented and not module.ends_session and not self.documented(id_):
            self.undocumented[id_] += 1
        arguments = _arguments(operation, payload, lossy=module.only_shows)
        return _result(operation, self.perform(id_, arguments))

    def _failed(self, id_: str, error: ApiError) -> bytes:
        operation = self.table.operations.get(id_)
        names = [parameter.name for parameter in operation.parameters] if operation else []
        message = cut_line(well_formed(error.message), MAX_ERROR_CHARS)
        message = self.table.respell(message, self.naming, names)
        name = self.naming.spell(operation.name) if operation else id_
        text = f"`{name}` failed ({error.code}): {message}"
        failure = {"operation": id_, "code": error.code, "message": message, "text": text}
        return _encode({"error": failure}).encode()


def _arguments(operation: Operation, payload: bytes, *, lossy: bool) -> dict[str, Json]:
    checker = Checker(inbound=True)
    try:
        decoded = json.loads(payload.decode(errors="replace" if lossy else "strict"))
        arguments = checker.fields(operation.parameters, decoded)
    except UnicodeDecodeError as error:
        near = error.object[max(error.start - 20, 0) : error.end]
        raise ApiError("invalid-argument", f"a string is not valid UTF-8, at {near!r}") from None
    except (ValueError, RecursionError) as error:
        raise ApiError("invalid-argument", f"the arguments are not valid JSON: {error}") from None
    if checker.problems:
        raise ApiError("invalid-argument", _listed(checker, "the arguments"))
    return arguments


def _result(operation: Operation, result: Json) -> bytes:
    if operation.result is None:
        return b"null"
    checker = Checker(inbound=False)
    try:
        result = checker.value(operation.result, result, "")
    except RecursionError:
        raise ApiError("io-error", "the result is nested too deeply") from None
    if checker.problems:
        raise ApiError(
            "io-error", f"the call ran, but in its result {_listed(checker, 'the value')}"
        )
    try:
        encoded = _encode(result).encode()
    except ValueError as error:
        raise ApiError("io-error", f"the call ran, but its result is not JSON: {error}") from None
    if len(encoded) > MAX_RESULT_BYTES:
        raise ApiError(
            "limit-exceeded",
            f"the result takes {len(encoded):,} bytes, and the limit is {MAX_RESULT_BYTES:,}",
        )
    return encoded


def _listed(checker: Checker, whole: str) -> str:
    return "; ".join(f"{f'`{at}`' if at else whole} {what}" for at, what in checker.problems[:5])


def _excerpt(data: bytes) -> str:
    if len(data) <= MAX_RECORDED_BYTES:
        return data.decode(errors="replace")
    # The cut is not inside a word, since the record could not recognise half of a credential.
    kept = data[:MAX_RECORDED_BYTES].rstrip(_WORD_BYTES)
    return f"{kept.decode(errors='replace')} ({len(data) - len(kept)} more bytes...)"
