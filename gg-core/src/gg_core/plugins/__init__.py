"""The built-in plugins. Each uses only what gg-core offers to any other plugin."""
