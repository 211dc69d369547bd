"""Scripts that run in a Python of their own, with only the standard library."""
