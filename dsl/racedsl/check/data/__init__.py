"""Checks what a game has: kinds, stats, ladders, decks, sheets and courses."""
