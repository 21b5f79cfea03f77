"""Turns a Ruleset into Python."""
