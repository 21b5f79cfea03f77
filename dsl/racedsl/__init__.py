"""The racedsl library: read, check and run `.race` files."""
