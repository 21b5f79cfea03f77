"""Plain values: what has happened, what was ruled, who sits where, and why a rule stopped."""
