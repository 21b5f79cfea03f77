"""Checks statements."""
