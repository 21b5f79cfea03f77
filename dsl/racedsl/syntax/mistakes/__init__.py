"""Reads on past a faulty line, and says what is wrong with it in the author's terms."""
