"""What a checked game does with its values."""
