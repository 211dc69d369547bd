"""Reads from a compiler's errors what a program wanted that the sandbox lacks."""

from __future__ import annotations

import re

from gg_core.arm import Refusal

PROCESS = re.compile(r"error: \w+ java\.lang\.(Process\w*|Runtime\.exec) is not available")
NETWORK = re.compile(r"error: \w+ (javax?\.net\.|java\.nio\.channels\.\w*Socket)\S* is not ")


def find_refusals(errors: str, missing_package: re.Pattern[str]) -> tuple[Refusal, ...]:
    """Returns the refusals. `missing_package` captures a package's name in its group `package`."""
    found = [Refusal("process")] if PROCESS.search(errors) else []
    if NETWORK.search(errors):
        found.append(Refusal("network"))
    packages = dict.fromkeys(each["package"] for each in missing_package.finditer(errors))
    # A mistake in the name of one of gg's modules, or of a code module, is no missing package.
    foreign = (name for name in packages if not re.match(r"(gg|lib|java\.net)\b", name))
    return (*found, *(Refusal("package", name) for name in foreign))
