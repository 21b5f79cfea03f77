"""Tables, charts and odds grids."""
