"""The interpreter: runs a Ruleset through questions, chance and events."""
