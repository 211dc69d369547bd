"""The gate `data` is optional for a third party's arm. gg's own lack only what is listed here."""

import pytest

import gg_core
from gg_conformance.gates import data

LACKING = {
    "python": set(),
    "typescript": set(),
    "cpp": set(),
    "java": set(),
    "rust": {"file_modes"},
    "purescript": {"time_zones", "gzip", "sha256", "temporary_file", "file_modes", "refused_write"},
}
KIT = {"json", "regex", "time_zones", "gzip", "sha256", "temporary_file", "file_modes"}


@pytest.mark.parametrize("arm", LACKING)
def test_an_arm_has_a_program_for_every_cell_but_those_listed(arm):
    folder = gg_core.installed_plugins().arms[arm].plugin.gg_conformance_folder() / "data"
    supplied = {path.stem for path in folder.iterdir()}
    if "combined" in supplied:
        supplied |= KIT
    assert {cell.__name__ for cell in data.CELLS} - supplied == LACKING[arm]
