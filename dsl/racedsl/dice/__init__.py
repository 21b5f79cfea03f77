"""Dice: notation, rolling and exact odds."""

from racedsl.dice.dice import Dice, keep
from racedsl.dice.errors import DiceError
from racedsl.dice.matchup import Matchup, versus
from racedsl.dice.notation import parse_dice
from racedsl.dice.odds import Odds, percent
from racedsl.dice.rolling import Die, Roll, read_faces, roll
from racedsl.dice.terms import Term

__all__ = [
    "Dice",
    "DiceError",
    "Die",
    "Matchup",
    "Odds",
    "Roll",
    "Term",
    "keep",
    "parse_dice",
    "percent",
    "read_faces",
    "roll",
    "versus",
]
