"""What rules ask, and how people and strategies answer."""
