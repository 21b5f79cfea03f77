"""Users' texts, places in them, and what we say is wrong there."""
