"""The TypeScript arm checks programs with tsc in strict mode, and runs them on QuickJS."""
