"""A game with people in it, whatever table they sit at."""
