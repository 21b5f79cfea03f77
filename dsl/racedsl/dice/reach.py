"""Which totals dice can make at all, worked out in whole numbers so that no rounding decides it."""

from collections.abc import Sequence
from functools import cached_property
from math import gcd

from racedsl.dice.terms import Term


class Reach:
    """The possible totals of settled terms: one made without explosions, plus any number of them.

    Dropped dice and rerolls change how likely a total is, never whether it is possible.
    """

    def __init__(self, terms: tuple[Term, ...]) -> None:
        self._terms = terms
        self._jumps = sorted({term.sides * term.times for term in terms if term.explosion}, key=abs)
        ends = [sorted(term.kept * term.times * _last_faces(term)[end] for end in (0, -1)) for term in terms]
        self._calm_low = sum(low for low, _ in ends)
        self.low = None if any(jump < 0 for jump in self._jumps) else self._calm_low
        self.high = None if any(jump > 0 for jump in self._jumps) else sum(high for _, high in ends)

    def __contains__(self, total: int) -> bool:
        if not self._jumps:
            return 0 <= total - self._calm_low < len(self._calm) and self._calm[total - self._calm_low] == "1"
        if self.low is None and self.high is None:
            period, remainders = self._remainders
            return total % period in remainders
        jump = self._jumps[0]
        nearest = self._nearest.get(total % jump)
        return nearest is not None and (total - nearest) * jump >= 0

    @cached_property
    def _calm(self) -> str:
        """A digit for each total from `_calm_low` up: 1 if it can be made with no explosion."""
        bits = 1
        for term in self._terms:
            values = [face * term.times for face in _last_faces(term)]
            least = min(values)
            for _ in range(term.kept):
                before, bits = bits, 0
                for value in values:
                    bits |= before << (value - least)
        return f"{bits:b}"[::-1]

    def _calm_totals(self) -> list[int]:
        return [total for total, digit in enumerate(self._calm, self._calm_low) if digit == "1"]

    @cached_property
    def _remainders(self) -> tuple[int, set[int]]:
        """Explosions both up and down can move a total by any multiple of their common divisor."""
        period = gcd(*self._jumps)
        return period, {total % period for total in self._calm_totals()}

    @cached_property
    def _nearest(self) -> dict[int, int]:
        """For each remainder by the smallest jump, the first possible total in the jumps' direction."""
        smallest, *others = self._jumps
        first = min if smallest > 0 else max
        nearest: dict[int, int] = {}
        for total in self._calm_totals():
            nearest[total % smallest] = first(total, nearest.get(total % smallest, total))
        for jump in others:
            for total in sorted(nearest.values(), reverse=smallest < 0):
                while True:
                    total += jump
                    known = nearest.get(total % smallest)
                    if known is not None and first(known, total) == known:
                        break
                    nearest[total % smallest] = total
        return nearest


def _last_faces(term: Term) -> Sequence[int]:
    """The faces that a die can come to rest on."""
    return term.faces[:-1] if term.explosion else term.faces
