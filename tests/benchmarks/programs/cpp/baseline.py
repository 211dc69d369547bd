"""The system's `g++`, then the program."""

from pathlib import Path


def commands(source: Path) -> list[list[str]]:
    return [["g++", "-std=c++23", source.name, "-o", source.stem], [f"./{source.stem}"]]


def optimised(source: Path) -> list[list[str]]:
    return [["g++", "-std=c++23", "-O2", source.name, "-o", source.stem], [f"./{source.stem}"]]
