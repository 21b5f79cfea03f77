"""The questions that rules ask, and how a typed answer is read."""
