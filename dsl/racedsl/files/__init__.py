"""Finds, reads and writes games, rosters and saves. Nothing below this touches the disk."""
