"""Checks the declarations that hold steps or change rolls."""
