"""Python for statements."""
