"""A playtest as one web page, which needs no network and no scripts."""
