"""What a game asks of its table and tells it, and what it keeps back."""
