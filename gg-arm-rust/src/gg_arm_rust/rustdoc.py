"""Writes the types and declarations in rustdoc's JSON as Rust."""

from __future__ import annotations

from collections.abc import Iterable

from gg_core.arm import Json


def signature(name: str, function: Json) -> str:
    inputs = ", ".join(_input(*each) for each in function["sig"]["inputs"])
    qualifiers = [word for word in ("const", "async", "unsafe") if function["header"][f"is_{word}"]]
    head = f"{' '.join(('pub', *qualifiers))} fn {name}{generics(function['generics'])}"
    return f"{head}({inputs}){_arrow(function['sig']['output'])}{where(function['generics'])}"


def type_text(type_: Json) -> str:
    match type_:
        case None:
            return "()"
        case {"primitive": "never"}:
            return "!"
        case {"primitive": str(name)} | {"generic": str(name)}:
            return name
        case {"resolved_path": path}:
            return _path(path)
        case {"borrowed_ref": {"lifetime": lifetime, "is_mutable": mutable, "type": target}}:
            prefix = (f"{lifetime} " if lifetime else "") + ("mut " if mutable else "")
            return f"&{prefix}{type_text(target)}"
        case {"raw_pointer": {"is_mutable": mutable, "type": target}}:
            return f"*{'mut' if mutable else 'const'} {type_text(target)}"
        case {"tuple": [only]}:
            return f"({type_text(only)},)"
        case {"tuple": members}:
            return f"({_types(members)})"
        case {"slice": item}:
            return f"[{type_text(item)}]"
        case {"array": {"type": item, "len": length}}:
            return f"[{type_text(item)}; {length}]"
        case {"impl_trait": traits}:
            return f"impl {_bounds(traits)}"
        case {"dyn_trait": {"traits": traits, "lifetime": lifetime}}:
            parts = [*(_path(each["trait"]) for each in traits), lifetime]
            return f"dyn {' + '.join(filter(None, parts))}"
        case {"function_pointer": {"sig": {"inputs": inputs, "output": output}}}:
            return f"fn({_types(each for _, each in inputs)}){_arrow(output)}"
        case {"qualified_path": {"name": name, "self_type": owner, "trait": trait}}:
            if trait and trait["path"]:
                return f"<{type_text(owner)} as {_path(trait)}>::{name}"
            return f"{type_text(owner)}::{name}"
    return "_"


def generics(declared: Json) -> str:
    """Keeps the parameters that the author wrote. rustdoc adds one for each `impl Trait`."""
    written = []
    for parameter in declared["params"]:
        match parameter["kind"]:
            case {"type": {"is_synthetic": True}}:
                pass
            case {"type": {"bounds": [_, *_] as bounds}}:
                written.append(f"{parameter['name']}: {_bounds(bounds)}")
            case {"const": {"type": type_}}:
                written.append(f"const {parameter['name']}: {type_text(type_)}")
            case _:
                written.append(parameter["name"])
    return f"<{', '.join(written)}>" if written else ""


def where(declared: Json) -> str:
    predicates = filter(None, (p.get("bound_predicate") for p in declared["where_predicates"]))
    clauses = [f"{type_text(each['type'])}: {_bounds(each['bounds'])}" for each in predicates]
    return f" where {', '.join(clauses)}" if clauses else ""


def error_type(result: Json) -> str | None:
    """Finds the `E` of a `Result<T, E>`."""
    match result:
        case {"resolved_path": {"args": {"angle_bracketed": {"args": [_, {"type": error}]}}}}:
            return type_text(error)
    return None


def _input(name: str, type_: Json) -> str:
    text = type_text(type_)
    if name == "self" and text.endswith("Self"):
        return text.removesuffix("Self") + "self"
    return f"{name}: {text}"


def _arrow(output: Json) -> str:
    return f" -> {type_text(output)}" if output else ""


def _types(types: Iterable[Json]) -> str:
    return ", ".join(map(type_text, types))


def _bounds(bounds: Iterable[Json]) -> str:
    written = []
    for bound in bounds:
        match bound:
            case {"trait_bound": {"trait": trait, "modifier": modifier}}:
                written.append(("?" if modifier == "maybe" else "") + _path(trait))
            case {"outlives": lifetime}:
                written.append(lifetime)
    return " + ".join(written)


def _path(path: Json) -> str:
    name: str = path["path"].removeprefix("crate::")
    match path["args"]:
        case {"parenthesized": {"inputs": inputs, "output": output}}:
            return f"{name}({_types(inputs)}){_arrow(output)}"
        case {"angle_bracketed": {"args": arguments, "constraints": constraints}}:
            written = [*map(_argument, arguments), *map(_constraint, constraints)]
            return f"{name}<{', '.join(written)}>" if written else name
    return name


def _argument(argument: Json) -> str:
    match argument:
        case {"type": type_}:
            return type_text(type_)
        case {"lifetime": str(text)} | {"const": {"expr": str(text)}}:
            return text
    return "_"


def _constraint(constraint: Json) -> str:
    binding = constraint["binding"]
    if "equality" in binding:
        return f"{constraint['name']} = {_argument(binding['equality'])}"
    return f"{constraint['name']}: {_bounds(binding['constraint'])}"
