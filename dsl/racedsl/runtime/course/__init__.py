"""Where teams are, and how they move."""
