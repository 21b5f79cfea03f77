"""The bot that tries each answer in imagined games."""
