"""Paths, text and ignore rules, for the plugins that touch the workspace. It has no hooks."""
