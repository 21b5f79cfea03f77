"""Turns a Ruleset into Python functions, with narration compiled in or out."""
