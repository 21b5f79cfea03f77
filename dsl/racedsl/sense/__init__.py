"""Game sense: what is allowed in a ruleset, but is probably not what its author meant."""
