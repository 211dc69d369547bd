"""The machine that gg runs on: its cache, downloads, confined processes and their output."""
