"""The checked Ruleset: every name resolved and every type known. Play, print and English all read this."""
