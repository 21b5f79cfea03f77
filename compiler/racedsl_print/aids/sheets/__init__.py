"""Team sheets."""
