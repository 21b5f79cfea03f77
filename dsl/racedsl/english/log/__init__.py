"""A game's events and rulings as lines of its log."""
