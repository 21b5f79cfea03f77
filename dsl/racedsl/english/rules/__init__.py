"""Whole rules as the entries of a rulebook."""
