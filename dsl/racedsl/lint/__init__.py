"""Warnings about a game that has no errors."""
