"""Turns public sets of exercises into the task folders that a study runs."""
