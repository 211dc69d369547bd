"""A gg arm for Go."""
