"""Finding patterns in cards, and ranking hands."""
