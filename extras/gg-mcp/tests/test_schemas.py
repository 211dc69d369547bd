import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gg_core.arm import Enum, ListOf, MapOf, Maybe, Record, Scalar
from gg_core.membrane.values import Checker
from gg_core.plugins.json_schema import from_schema, to_schema
from gg_core.plugins.json_schema.reading import JSON, MAX_FIELDS, Reader, Types
from gg_mcp.client.prose import brief_and_detail

STRING, INTEGER = Scalar("string"), Scalar("integer")
TEXT = {"type": "string"}


def parameters(properties, required=None, **rest):
    required = list(properties) if required is None else required
    schema = {"type": "object", "properties": properties, "required": required, **rest}
    return Reader(schema, Types("m")).parameters("tool")


def sent(fields, arguments):
    checker = Checker(inbound=True)
    checked = checker.fields(fields, arguments)
    assert not checker.problems
    return to_schema(fields, checked)


@pytest.mark.parametrize(
    ("schema", "expected"),
    [
        ({"type": "number"}, Scalar("float")),
        ({"type": ["integer", "null"]}, Maybe(INTEGER)),
        ({"type": "string", "nullable": True}, Maybe(STRING)),
        ({"anyOf": [TEXT, {"type": "null"}]}, Maybe(STRING)),
        ({"allOf": [TEXT]}, STRING),
        ({"type": "string", "anyOf": [{"format": "date"}, {"format": "time"}]}, STRING),
        ({"type": "integer", "enum": [1, 2]}, INTEGER),
        ({"type": "array", "items": TEXT}, ListOf(STRING)),
        ({"type": "array", "items": [TEXT, {"type": "integer"}]}, ListOf(JSON)),
        ({"type": "array", "prefixItems": [{"type": "integer"}], "items": TEXT}, ListOf(JSON)),
        ({"type": "object", "additionalProperties": TEXT}, MapOf(STRING)),
        ({"type": "object"}, MapOf(JSON)),
        ({"type": ["string", "integer"]}, JSON),
        ({"oneOf": [TEXT, {"type": "integer"}]}, JSON),
        ({"anyOf": [{"const": "a"}, TEXT]}, JSON),
        ({"enum": ["a", 1]}, JSON),
        ({"$ref": "#"}, JSON),
        ({"$ref": "#/nowhere"}, JSON),
        ({"$ref": "other.json#/x"}, JSON),
        (True, JSON),
    ],
)
def test_a_schema_has_the_closest_type(schema, expected):
    assert parameters({"x": schema})[0].type == expected


@pytest.mark.parametrize(
    "schema",
    [{"enum": ["a-b", "a_b", "a-b"]}, {"oneOf": [{"const": "a-b"}, {"enum": ["a_b"]}]}],
)
def test_string_choices_become_an_enum(schema):
    enum = parameters({"x": schema})[0].type
    assert isinstance(enum, Enum)
    assert [(v.name, v.value) for v in enum.variants] == [("a_b_2", "a-b"), ("a_b", "a_b")]


def test_required_arguments_come_first_in_the_order_of_the_properties():
    fields = parameters({"o": TEXT, "z": TEXT, "a": TEXT}, ["a", "z"])
    assert [(f.name, f.optional) for f in fields] == [("z", False), ("a", False), ("o", True)]


def test_a_definition_is_one_type_and_recursion_is_json_with_its_schema_in_the_doc():
    reference = {"$ref": "#/$defs/Node"}
    children = {"type": "array", "items": reference}
    node = {"type": "object", "properties": {"name": TEXT, "children": children}}
    left, right = parameters(
        {"left": {**reference, "description": "The left."}, "right": reference},
        **{"$defs": {"Node": node}},
    )
    assert left.type == right.type
    assert (left.type.name, left.doc) == ("Node", "The left.")
    assert left.type.fields[1].type == Maybe(ListOf(JSON))
    assert 'where #/$defs/Node is {"type":"object"' in left.type.fields[1].doc


def test_a_doc_says_what_the_type_cannot():
    schema = {"type": "integer", "description": "Rows.", "minimum": 1, "default": 5}
    (field,) = parameters({"n": {**schema, "maximum": 2**53 - 1}}, [])
    assert (field.doc, field.default) == ("Rows. (minimum 1)", "5")


def test_all_of_merges_properties():
    parts = [{"properties": {key: TEXT}, "required": [key]} for key in "ab"]
    fields = Reader({"type": "object", "allOf": parts}, Types("m")).parameters("tool")
    assert [(f.name, f.type) for f in fields] == [("a", STRING), ("b", STRING)]


def test_no_key_is_out_of_reach():
    many = {f"p{n}": TEXT for n in range(MAX_FIELDS + 1)}
    fields = parameters({"": TEXT, **many, "last": TEXT}, ["last"])
    assert len(fields) == MAX_FIELDS + 1
    arguments = {"last": "z", "extra": {"": "empty", f"p{MAX_FIELDS}": "far"}}
    assert sent(fields, arguments) == {"last": "z", "": "empty", f"p{MAX_FIELDS}": "far"}


def test_a_null_is_sent_only_where_the_server_requires_the_key():
    nullable = {"type": ["string", "null"]}
    inner = {"type": "object", "properties": {"a": nullable, "b": nullable}, "required": ["a"]}
    fields = parameters({"rows": {"type": "array", "items": inner}})
    assert sent(fields, {"rows": [{"b": None}]}) == {"rows": [{"a": None}]}


def test_a_whole_number_is_sent_without_a_fraction():
    fields = parameters({"n": {"type": "array", "items": {"type": "number"}}})
    assert repr(sent(fields, {"n": [5, 0.5, 1e300]})) == "{'n': [5, 0.5, 1e+300]}"


def test_a_result_keeps_the_keys_that_its_schema_allows_but_does_not_name():
    schema = {"type": "object", "properties": {"userId": TEXT}, "additionalProperties": True}
    type_, _ = Reader(schema, Types("m")).result("tool_result")
    value = Checker(inbound=False).value(type_, from_schema(type_, {"userId": "u", "Age": 3}), "")
    assert value == {"user_id": "u", "extra": {"Age": 3}}


def size(type_):
    if isinstance(type_, Record):
        return 1 + sum(size(field.type) for field in type_.fields)
    return size(type_.inner) if isinstance(type_, Maybe) else 1


def test_references_that_multiply_are_bounded():
    levels = {
        f"L{n}": {"properties": {key: {"$ref": f"#/$defs/L{n + 1}"} for key in "abcdefgh"}}
        for n in range(30)
    }
    (field,) = parameters({"x": {"$ref": "#/$defs/L0"}}, **{"$defs": levels})
    assert 100 < size(field.type) < 3000


KEYWORDS = st.sampled_from(
    [
        *("type", "properties", "required", "items", "enum", "const", "anyOf", "oneOf", "allOf"),
        *("$ref", "$defs", "additionalProperties", "description", "default", "minimum", "a", ""),
    ]
)
LEAVES = st.sampled_from(
    [None, True, 1, "object", "array", "string", "null", "a", "#", "#/$defs/a", "#/properties/a"]
)
NONSENSE = st.recursive(
    LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYWORDS, inner, max_size=4)
)


@settings(max_examples=150)
@given(st.dictionaries(KEYWORDS, NONSENSE, max_size=4), NONSENSE)
def test_any_json_is_read_as_some_schema(root, nested):
    names = [field.name for field in parameters({"a": nested, "A": root}, **{"$defs": root})]
    assert len(set(names)) == len(names) == 2
    assert isinstance(Reader(root, Types("m")).result("result")[1], str)


@pytest.mark.parametrize(
    ("description", "brief", "detail"),
    [
        ("Reads a file. Fails if\nit is missing.", "Reads a file.", "Fails if\nit is missing."),
        (
            "\r\n    Lists rows,\r\n    e.g. users\r\n\r\n    More.",
            "Lists rows, e.g. users",
            "More.",
        ),
        ("Search\nArgs:\n  q: Words", "Search", "Args:\n  q: Words"),
        ("word " * 60, "word " * 40 + "…", ("word " * 60).strip()),
        ("", "", ""),
    ],
)
def test_a_description_is_split_after_its_first_sentence(description, brief, detail):
    assert brief_and_detail(description) == (brief, detail)
