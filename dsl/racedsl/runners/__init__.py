"""Ways to compile a game and run it: from a journal, as an example, or only as far as its first round."""
