"""Checks expressions, and the names in them."""
