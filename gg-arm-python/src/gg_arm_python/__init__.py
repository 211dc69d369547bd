"""The Python arm runs programs on CPython 3.14, as a WebAssembly component."""
