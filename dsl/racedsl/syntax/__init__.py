"""Text to a tree of frozen dataclasses. No Lark type leaves this package."""
