"""Renders the operations table as one Go package for each module."""

from collections.abc import Sequence
from pathlib import Path

from gg_arm_go.naming import NAMING, PARAMETERS
from gg_core import arm

RUNTIME = Path(__file__).parent / "runtime"
SCALARS = {"boolean": "bool", "integer": "int", "float": "float64", "json": "any"}


def render_sdk(modules: Sequence[arm.Module]) -> dict[str, str]:
    files = {str(f.relative_to(RUNTIME)): f.read_text() for f in RUNTIME.glob("gg/**/*.go")}
    files["gg.go"] = (RUNTIME / "gg.go").read_text()
    values = {"naming": NAMING, "local": PARAMETERS.spell, "types": Types(modules, NAMING)}
    values |= {"comment": arm.write_comment, "string": string}
    for module in modules:
        source = arm.render_template("gg_arm_go", "module.go.jinja", module=module, **values)
        files[f"gg/{NAMING.module(module.id)}.go"] = source
    return files


class Types(arm.Declarations):
    def text(self, type_: arm.Type, home: str = "") -> str:
        """Writes a type as the module `home` does, or else as a program does."""
        match type_:
            case arm.Scalar(kind):
                return SCALARS.get(kind, kind)
            case arm.ListOf(inner) | arm.MapOf(inner) | arm.Maybe(inner):
                return {arm.ListOf: "[]", arm.MapOf: "map[string]", arm.Maybe: "*"}[
                    type(type_)
                ] + self.text(inner, home)
        return f"{NAMING.module(type_.module)}." * (type_.module != home) + self.type(type_)


def string(text: str) -> str:
    return arm.quote(text.encode(errors="replace").decode(), lambda c: f"\\U{ord(c):08x}")
