"""The questions that lead the GM to a ruling."""
