"""How one game stands: its pieces, its round and its ranking."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from random import Random
from typing import Any

from racedsl.diagnostics.source import Span
from racedsl.model.kinds import Audience
from racedsl.model.ruleset import Feature
from racedsl.runtime.failures import as_fault
from racedsl.runtime.game_table import GameTable
from racedsl.runtime.limits import Budget
from racedsl.runtime.piece_maker import PieceMaker
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.program import Program, Rules


class GameState:
    rules: Rules
    maker: PieceMaker
    shared: Piece
    teams: list[Team]
    teams_by_name: dict[str, Team]
    pieces: list[Piece]
    """All but the places that are scattered afresh for each game."""
    active: list[Team]
    """Replaced, never changed, so that a loop over it is safe from teams that leave."""
    over: bool
    ending: str | None
    named_winners: list[Team] | None
    revealed: set[tuple[Piece, Feature]]

    def __init__(self, program: Program, table: GameTable, luck: Random) -> None:
        self.program, self.ruleset, self.table, self.luck = program, program.ruleset, table, luck
        self.round, self.quick = 0, False
        self.budget = Budget(lambda: self.round)
        self.secrets: dict[object, tuple[Team | None, Callable[[], None]]] = {}
        """For each secret that rules hold between steps: the team that sees it, and a way to make one up."""
        self.put_off: dict[tuple[Callable[..., None], tuple[Team, ...]], None] | None = None
        """While a trigger's steps run, the tests of other triggers that wait for their end."""
        self.give_again: dict[str, Callable[[], list[Any]]] = {}
        """For each rule that may be handed a secret: works out afresh what it was last handed."""
        self.is_guessing = False
        """A bot imagines this game, and must not learn a secret from the words of a step."""
        self.redealt: Callable[[Any], Any] = lambda cards: cards
        """While secrets are made up: what now lies where this card, or list of cards, lay."""
        self.stopped_at: dict[Team | None, Span] = {}
        """In an example, the step that took each team out of play; under None, that which ended the game."""
        self._final_ranks: dict[Team, int] | None = None

    @cached_property
    def cards_called(self) -> dict[str, list[Piece]]:
        cards = defaultdict(list)
        for card in (card for zone in self.maker.zones for card in zone.deck):
            cards[card.group].append(card)
        return cards

    def forget_derived(self) -> None:
        """After stats are changed from outside the rules."""
        self.rules.forget()
        for team in self.teams:
            for slot in self.rules.cached_slots:
                setattr(team, slot, None)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if found := as_fault(error, self.program, self.round):
                raise found from None
            raise

    def knows(self, team: Team | None, secret: tuple[Piece, Feature]) -> bool:
        holder, feature = secret
        return secret in self.revealed or (holder is team and feature.holder.audience is Audience.TEAM)

    def finishers(self) -> list[Team]:
        return [team for team in self.teams if team.finishing_round is not None]

    def places(self) -> dict[Team, int]:
        """The place of each team that the ranking takes in. Where nobody wins, nobody is placed."""
        return {} if self.named_winners == [] else self.ranks()

    def ranks(self) -> dict[Team, int]:
        """Level teams share one."""
        if self._final_ranks:
            return self._final_ranks
        keys = self.rules.rank()
        winners = self.named_winners or []
        order = sorted(key for team, key in keys.items() if team not in winners)
        ranks = {team: 1 + len(winners) + bisect_left(order, key) for team, key in keys.items()}
        for team in winners:
            ranks[team] = 1
        if self._final_ranks is not None:
            self._final_ranks = ranks
        return ranks

    def standing(self, team: Team) -> int:
        self.budget.walk(self.teams, 20)
        ranks = self.ranks()
        # In language 1, first place was left empty where nobody won.
        is_lowered = self.named_winners == [] and self.ruleset.language == 1
        return ranks[team] + is_lowered if team in ranks else len(ranks) + 1

    def winners(self) -> list[Team]:
        if self.named_winners is not None:
            return self.named_winners
        return [team for team, place in self.places().items() if place == 1]
