"""Names, types and game sense: turns syntax trees into the Ruleset that all else reads."""
