"""Paper, colours, and the room that text takes."""
