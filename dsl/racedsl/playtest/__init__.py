"""Silent games in bulk, played by bots."""
