"""Finds the source line at which an optimised program was stopped."""

from collections.abc import Sequence
from pathlib import Path

from gg_core.arm.host import Host
from gg_core.schema.execution import Executable, Frame, Guest

# This starts a module whose one function is `_start`. It ends with the code section's id.
_HEAD = b"\0asm\1\0\0\0\1\4\1\x60\0\0\3\2\1\0\7\x0a\1\6_start\0\0\x0a"
_CODE_SECTION, _NOP, _TRAP_AND_END = 10, b"\1", b"\0\x0b"


def locate_loop(frames: Sequence[Frame], wasm: Path, host: Host) -> Sequence[Frame]:
    """Gives a timeout's innermost frame a line, which LLVM often leaves off a `loop` instruction.

    wasmtime reads DWARF only for a trap. So it is given a stand-in module that has the program's
    DWARF, and that traps at an address a little after the one where the program stopped.
    """
    if not frames or frames[0].line or not frames[0].file or frames[0].offset is None:
        return frames
    module, at, code_start, dwarf = wasm.read_bytes(), 8, 0, b""
    while at < len(module):
        start = next(i for i in range(at + 1, at + 6) if module[i] < 0x80) + 1
        end = start + sum((byte & 0x7F) << 7 * i for i, byte in enumerate(module[at + 1 : start]))
        code_start = start if module[at] == _CODE_SECTION else code_start
        dwarf += module[at:end] if module.startswith(b".debug_", start + 1) else b""
        at = end
    # Functions that were inlined into one another share an offset, which only the first has.
    outer = next((i for i, frame in enumerate(frames) if i and frame.offset), len(frames))
    stand_in = wasm.with_name("stand-in.wasm")
    for ahead in (2, 4, 8, 12, 16, 24, 32, 48, 64):
        # Addresses count from the section's start, and seven bytes precede the first instruction.
        body = b"\0" + _NOP * (frames[0].offset + ahead - code_start - 7) + _TRAP_AND_END
        stand_in.write_bytes(_HEAD + _sized(b"\1" + _sized(body)) + dwarf)
        trap = host.execute(Executable(Guest(stand_in, compiler="winch"))).trap
        if trap and trap.frames and trap.frames[0].line:
            return [*trap.frames, *frames[outer:]]
    return frames


def _sized(data: bytes) -> bytes:
    """Puts the length before the data, as a LEB128 number of five bytes."""
    return bytes(len(data) >> 7 * i & 0x7F | 0x80 * (i < 4) for i in range(5)) + data
