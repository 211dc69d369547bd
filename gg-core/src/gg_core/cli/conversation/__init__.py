"""A run at a terminal, where the person can type while the agent works."""
