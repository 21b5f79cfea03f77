"""The rulebook and the GM screen."""
