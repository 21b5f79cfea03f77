"""What is settled before play."""
