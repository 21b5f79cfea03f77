"""The parts of a game that rules and rulings act through."""
