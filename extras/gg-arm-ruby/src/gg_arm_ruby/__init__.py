"""The Ruby arm runs programs on CRuby in wasmtime."""
