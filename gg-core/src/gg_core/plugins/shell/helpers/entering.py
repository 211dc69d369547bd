"""Joins a run's namespaces, and there either starts a program or mounts overlays.

Usage: DESCRIPTOR,... (exec PROGRAM ARGUMENT... | overlay (TARGET OPTIONS)...)
"""

from __future__ import annotations

import ctypes
import os
import sys


def main() -> None:
    descriptors, action, *rest = sys.argv[1:]
    libc = ctypes.CDLL(None, use_errno=True)
    for descriptor in map(int, descriptors.split(",")):
        if libc.setns(descriptor, 0):
            sys.exit(f"setns: {os.strerror(ctypes.get_errno())}")
        os.close(descriptor)
    if action == "exec":
        os.execv(rest[0], rest)
    for target, options in zip(rest[::2], rest[1::2], strict=True):
        failed = libc.mount(b"overlay", os.fsencode(target), b"overlay", 0, os.fsencode(options))
        print(ctypes.get_errno() if failed else 0)


if __name__ == "__main__":
    main()
