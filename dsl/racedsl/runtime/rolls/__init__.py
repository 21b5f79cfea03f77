"""Checks and contests, with their offers."""
