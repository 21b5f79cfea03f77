"""Text to a tree of frozen nodes, each with its place in the file."""
