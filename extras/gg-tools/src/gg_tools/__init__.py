"""Native tool calling: each operation that an agent holds is offered as an ordinary tool."""
