"""Python for checks and plain rolls."""
