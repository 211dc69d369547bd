"""This package runs inside the guest, where it is called `_gg`. The host never imports it."""
