"""Bounds far above any table's needs, so that a slip of the finger gets a refusal and not a hang."""

MOST_DICE = 1_000
MOST_SIDES = 10_000
MOST_OWN_FACES = 100
LARGEST_OWN_FACE = 1_000_000
MOST_TERMS = 20
LARGEST_NUMBER = 1_000_000_000
LONGEST_NOTATION = 1_000
DEEPEST_BRACKETS = 20

# The rest bind exact odds only; dice past them can still be rolled.
MOST_DICE_TO_CHOOSE_FROM = 200
WIDEST_RANGE = 1_000_000
MOST_STEPS = 55_000_000

# A check looks at many dice, so it does without the chances of any that are past these.
QUICK_RANGE = 100_000
QUICK_STEPS = 3_000_000
