"""Overlays, names and types: turns syntax trees into the Ruleset that all else reads."""
