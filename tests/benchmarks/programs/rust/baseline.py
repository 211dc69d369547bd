"""`rustc -Copt-level=1`, at the arm's version and with the system's linker, then the program."""

from pathlib import Path

from gg_arm_rust.toolchain import RUST


def commands(source: Path) -> list[list[str]]:
    rustc = str(RUST.install() / "bin/rustc")
    return [[rustc, "--edition=2024", "-Copt-level=1", source.name], [f"./{source.stem}"]]


def optimised(source: Path) -> list[list[str]]:
    """cargo builds the program in release mode, with the arm's version of `regex`."""
    manifest = ["[workspace]", "[package]", 'name = "jobs"', 'edition = "2024"']
    manifest += ["[dependencies]", 'regex = "~1.13"']
    manifest += ["[[bin]]", f'name = "{source.stem}"', f'path = "{source.name}"']
    source.with_name("Cargo.toml").write_text("\n".join(manifest))
    tools = RUST.install() / "bin"
    build = [str(tools / "cargo"), "build", "--release", f"--config=build.rustc='{tools}/rustc'"]
    return [build, [f"target/release/{source.stem}"]]
