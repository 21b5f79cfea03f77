"""What happens around a roll: offers, second tries, and contests among many."""
