"""Writes files, and replaces only our own."""
