"""Files, libraries, courses and optional rules, laid over each other before anything is checked."""
