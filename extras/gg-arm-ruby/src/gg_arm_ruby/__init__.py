"""The Ruby arm: CRuby in wasmtime."""
