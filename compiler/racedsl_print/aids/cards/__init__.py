"""Reference cards, and the game's own decks."""
