"""Steps as instructions."""
