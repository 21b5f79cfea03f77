"""What a game is played on, and its tokens."""
