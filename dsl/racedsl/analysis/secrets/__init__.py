"""Where secrets go: forward from secret stats, and backward to the rolls that fill them."""
