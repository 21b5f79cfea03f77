"""The printed aids: one folder for each sort."""
