"""The question that shares points out among several holders."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heapify, heappop, heapreplace
from random import Random
from typing import Any

from racedsl.diagnostics.source import loose, tidy
from racedsl.runtime.pieces import Piece
from racedsl.runtime.questions.forms import Question, WrongAnswer, distinct, first_allowed, match_label
from racedsl.runtime.records.events import Loss

Shares = dict[Piece, int]
SortKey = Callable[[Piece], Any]


def levelled(amount: int, holders: Sequence[Piece], room: Sequence[int]) -> list[Piece]:
    """Take a point from each who has the most, in the order listed, and so on down."""
    points: list[Piece] = []
    level = max(room) if amount else 0
    while amount:
        for holder, has in zip(holders, room):  # noqa: B905
            if has >= level:
                points.append(holder)
                amount -= 1
                if not amount:
                    break
        level -= 1
    return points


def points_by(
    key: SortKey | None, amount: int, holders: Sequence[Piece], room: Sequence[int], slot: str
) -> list[Piece]:
    """Who loses each point: one at a time to whoever sorts first, the first listed on a tie.

    With no key, that is whoever has the most room.
    """
    if key is None:
        return levelled(amount, holders, room)
    points: list[Piece] = []
    left = list(room)
    queue = [(key(holder), place, holder) for place, holder in enumerate(holders) if room[place]]
    heapify(queue)
    try:
        for _ in range(amount):
            _, place, holder = queue[0]
            points.append(holder)
            left[place] -= 1
            # The key must see the points given so far. They are put back below.
            setattr(holder, slot, getattr(holder, slot) - 1)
            if left[place]:
                heapreplace(queue, (key(holder), place, holder))
            else:
                heappop(queue)
    finally:
        for holder in points:
            setattr(holder, slot, getattr(holder, slot) + 1)
    return points


def leaves_a_choice(amount: int, room: list[int], all_room: int) -> bool:
    return 0 < amount < all_room and len(room) - room.count(0) > 1


def each_point(shares: Shares) -> Iterable[Piece]:
    return Counter(shares).elements()


@dataclass(kw_only=True)
class ShareOut(Question):
    amount: int
    room: dict[Piece, int]
    """Each holder that has anything to give, and how much."""
    slot: str
    """Where a holder keeps the stat that is taken from. The question's name is that stat's."""
    splits: Mapping[str, SortKey | None]
    """None for one that takes from whoever has the most room."""

    def __post_init__(self) -> None:
        self._all = sum(self.room.values())
        self.amount = max(0, min(self.amount, self._all))

    @property
    def effort(self) -> int:
        return super().effort + 5 * (self.amount + len(self.room))

    @property
    def answers(self) -> int:
        return 1 + leaves_a_choice(self.amount, list(self.room.values()), self._all)

    @cached_property
    def groups(self) -> dict[str, list[Piece]]:
        """The holders by their rows on the sheet."""
        groups: dict[str, list[Piece]] = {}
        for holder in self.room:
            groups.setdefault(holder.group, []).append(holder)
        return groups

    @cached_property
    def _labels(self) -> dict[Piece, str]:
        return dict(zip(self.room, distinct(holder.name for holder in self.room), strict=True))

    def split(self, name: str) -> Shares:
        return self._shares(self.splits[name], self.amount, list(self.room))

    def _shares(self, key: SortKey | None, amount: int, holders: Sequence[Piece]) -> Shares:
        return dict(
            Counter(points_by(key, amount, holders, [self.room[each] for each in holders], self.slot))
        )

    def usual(self) -> Shares:
        return self.advised(())

    def at_random(self, luck: Random) -> Shares:
        return self._shares(lambda _: luck.random(), self.amount, list(self.room))

    def advised(self, preferences: Iterable[Any]) -> Shares:
        return self.split(first_allowed(preferences, list(self.splits), None))

    def worth_trying(self, luck: Random) -> list[Shares]:
        return [self.split(name) for name in self.splits]

    def read(self, typed: str) -> Shares:
        """A split's number or name; an amount for each row, as "3, 2, 3"; or "Ichi 3, San 5"."""
        typed = tidy(typed).strip()
        numbers = re.findall(r"[0-9]{1,9}", typed)
        if not numbers or typed == numbers[0]:
            return self.split(list(self.splits)[match_label(typed, list(self.splits))])
        if re.fullmatch(r"[0-9, ]+", typed):
            if len(numbers) != len(self.groups):
                raise WrongAnswer(
                    f"That is {len(numbers)} amounts for {len(self.groups)} rows. Give one for each."
                )
            wishes = list(zip(self.groups.values(), map(int, numbers), strict=True))
        else:
            wishes = [self._read_wish(wish) for wish in typed.split(",") if wish.strip()]
        shares: Shares = {}
        for holders, points in wishes:
            if points > (most := sum(self.room[holder] for holder in holders)):
                name = holders[0].group if len(holders) > 1 else holders[0].name
                raise WrongAnswer(f"{name} can take {most} at most.")
            for holder, share in self._shares(None, points, holders).items():
                shares[holder] = shares.get(holder, 0) + share
        return self.restored(self.written(shares))

    def _read_wish(self, wish: str) -> tuple[list[Piece], int]:
        match = re.fullmatch(r"(.*?)[\s:=]+([0-9]{1,9})", wish.strip())
        if not match:
            raise WrongAnswer(f'Write a name and then an amount, as in "{next(iter(self.groups))} 2".')
        for holder, label in self._labels.items():
            if loose(label) == loose(match[1]):
                return [holder], int(match[2])
        groups = list(self.groups)
        return self.groups[groups[match_label(match[1], groups, numbered=False)]], int(match[2])

    def written(self, answer: Shares) -> dict[str, int]:
        return {self._labels[holder]: share for holder, share in answer.items()}

    def restored(self, written: Any) -> Shares:
        holders = {label: holder for holder, label in self._labels.items()}
        if not isinstance(written, dict) or not written.keys() <= holders.keys():
            raise WrongAnswer("That names someone who can take nothing.")
        for label, share in written.items():
            if type(share) is not int or not 0 <= share <= self.room[holders[label]]:
                raise WrongAnswer(f"{label} can take {self.room[holders[label]]} at most.")
        if (total := sum(written.values())) != self.amount:
            raise WrongAnswer(f"That comes to {total}, and there are {self.amount} to share out.")
        return {holders[label]: share for label, share in written.items()}

    def losses(self, shares: Shares) -> tuple[Loss, ...]:
        losses = []
        for group, holders in self.groups.items():
            if hit := [holder for holder in holders if shares.get(holder)]:
                points = sum(shares[holder] for holder in hit)
                emptied = sum(shares[holder] == self.room[holder] for holder in hit)
                losses.append(Loss(group if len(hit) > 1 else hit[0].name, points, len(hit), emptied))
        return tuple(losses)
