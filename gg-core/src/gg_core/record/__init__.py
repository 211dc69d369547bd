"""The record of a run: its events, its file, its totals, and the state that it restores."""
