"""What the providers share: one adapter from gg's requests to pydantic-ai's models."""
