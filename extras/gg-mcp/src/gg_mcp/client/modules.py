"""Makes a module of operations from a server's list of tools."""

from __future__ import annotations

from collections.abc import Callable

from mcp import types

from gg_core import BoundModule, Caller, Scope
from gg_core.arm import Json, Module, Operation, Raises
from gg_core.host import wait_for
from gg_core.plugins.json_schema import Reader, Types, claim_all, one_line, to_schema
from gg_mcp.client import prose
from gg_mcp.client.connection import Connection, Listing
from gg_mcp.client.results import output_type, show_pictures, value_of

TOOLS_NAMED = 8

_RAISES = (
    Raises("io-error", "The tool reported a failure, or its server was lost."),
    Raises("limit-exceeded", "The server did not answer in time."),
)


def bind(id_: str, connection: Connection, listing: Listing) -> BoundModule:
    """Returns a server's module. Tools are sorted, so a shuffled list gives the same SDK."""
    server, conceal = connection.server, connection.concealer.text
    tools = {tool.name: tool for tool in reversed(listing.tools) if server.offers(tool.name)}
    names, types_ = claim_all(tools, Scope()), Types(id_)
    operations, handlers = [], {}
    for original in sorted(tools, key=names.__getitem__):
        tool = tools[original]
        operation = _operation(names[original], tool, types_, connection)
        operations.append(operation)
        handlers[operation.name] = _handler(connection, tool, operation)
    brief = one_line(server.description, prose.MAX_BRIEF_CHARS) or _brief(operations)
    detail = prose.detail(conceal(listing.instructions))
    return BoundModule(Module(id_, brief, detail, tuple(operations)), handlers)


def _brief(operations: list[Operation]) -> str:
    names = ", ".join(operation.name for operation in operations[:TOOLS_NAMED])
    more = len(operations) - TOOLS_NAMED
    return f"An MCP server's tools: {names}{f' and {more} more' if more > 0 else ''}."


def _operation(name: str, tool: types.Tool, types_: Types, connection: Connection) -> Operation:
    conceal = connection.concealer.value
    brief, detail = prose.brief_and_detail(conceal(tool.description or tool.title or ""))
    if name != tool.name:
        detail = f"{detail}\n\nThe server calls it {one_line(conceal(tool.name), 200)}."
    if tool.output_schema is None:
        result, returns = output_type(types_), ""
    else:
        result, returns = Reader(conceal(tool.output_schema), types_).result(f"{name}_result")
    return Operation(
        types_.module,
        name,
        brief or f"Calls {name}.",
        detail.strip(),
        Reader(conceal(tool.input_schema), types_).parameters(name),
        result,
        returns,
        _RAISES,
        capability=types_.module,
    )


def _handler(
    connection: Connection, tool: types.Tool, operation: Operation
) -> Callable[[Caller, dict[str, Json]], Json]:
    original, declared = tool.name, None if tool.output_schema is None else operation.result

    def handle(caller: Caller, checked: dict[str, Json]) -> Json:
        arguments = to_schema(operation.parameters, checked)
        result = wait_for(connection.call(original, arguments), caller.stop)
        show_pictures(caller, operation.id, arguments, result)
        return value_of(result, declared, connection.concealer)

    return handle
