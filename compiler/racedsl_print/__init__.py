"""Turns a Ruleset into printed aids."""
