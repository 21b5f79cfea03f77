"""A game in play. It runs generated code, and knows nothing of how that is made."""
