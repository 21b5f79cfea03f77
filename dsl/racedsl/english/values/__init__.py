"""Values and conditions in words."""
