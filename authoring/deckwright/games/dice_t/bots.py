"""Bots that race through whole games of Dice-T. docs/figures.md states what they assume."""

import heapq
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.games.dice_t.engine import DiceTState, Trade, signs_of, start
from deckwright.games.dice_t.grid import Grid
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.solver import Roll, solver_of
from deckwright.rules.playing import Skill, Tally
from deckwright.words.lexicon import RAREST

# Seconds, at speed 1.
_LOOK = 3.0
_PER_SPACE = 3.0
_REROLL = 8.0
_PATIENCE = 20.0
_SCARCITY = 2.0  # a card with one answer takes 1 + this times as long as one with endless answers
_LUCK = 0.35  # the standard deviation of a time's logarithm
_STEPS = 5_000  # of search, after which a bot stops looking


@dataclass
class _Race:
    state: DiceTState


class Players:
    """Plays games of some rounds, one at each call."""

    def __init__(self, game: DiceT, rounds: int) -> None:
        self.game, self.rounds, self.solver = game, rounds, solver_of(game)
        sample = RollSample(self.solver.dice, game.words, 0, 1024)
        listed = {card: self.solver.needs(grid) for card, grid in game.crosswords}
        self.odds = {card: 0.1 if needs is None else sample.odds(needs) for card, needs in listed.items()}

    def __call__(self, skills: Sequence[Skill], seed: int, tally: Tally) -> DiceTState:
        state, chance = start(self.game, len(skills), seed, self.rounds), random.Random(f"bots {seed}")
        while state.phase != "over":
            dealt = state
            while state.phase == "swap":
                state = state.swap(state.swappers[0], *self._best_trade(state, chance))
            raced, seconds = self._race(state.roll(), skills, chance)
            state = raced.score()
            self._record(tally, dealt, raced, state.history[-1], seconds)
        return state

    def _hand(self, state: DiceTState, player: int) -> list[Card]:
        return [self.game.by_id[name] for name in state.seats[player].hand]

    def _best_trade(self, state: DiceTState, chance: random.Random) -> Trade:
        """The trade that most widens the bot's expected lead over the mean of the others."""

        def gain(trade: Trade) -> float:
            mine, theirs = self._hand(state, state.swappers[0]), self._hand(state, trade.opponent)
            before = self._prospects(theirs)
            mine[trade.give], theirs[trade.take] = theirs[trade.take], mine[trade.give]
            return self._prospects(mine) - (self._prospects(theirs) - before) / (len(state.seats) - 1)

        trades = state.trades()
        chance.shuffle(trades)  # so that no seat is picked on when trades are level
        return max(trades, key=gain)

    def _prospects(self, hand: list[Card]) -> float:
        """A rough expected score: the more dice a hand takes, the less of it is filled in time."""
        room = max(0.2, 1 - 0.6 * sum(card.grid.dice for card in hand if card.grid) / len(self.game.dice))
        return sum(card.points * self.odds[card] * room if card.grid else card.adjustment for card in hand)

    def _race(
        self, state: DiceTState, skills: Sequence[Skill], chance: random.Random
    ) -> tuple[DiceTState, float]:
        race, now = _Race(state), 0.0
        turns = [self._turns(race, player, skill, chance) for player, skill in enumerate(skills)]
        waiting = [] if state.callers else sorted((next(own), player) for player, own in enumerate(turns))
        while waiting and not (race.state.callers and waiting[0][0] > now):
            now, player = heapq.heappop(waiting)
            if (then := next(turns[player], None)) is not None:
                heapq.heappush(waiting, (then, player))
        return race.state, now

    def _turns(self, race: _Race, player: int, skill: Skill, chance: random.Random) -> Iterator[float]:
        """Yields the moment at which the bot's next move ends, and makes it when resumed."""
        now, hand = 0.0, self._hand(race.state, player)

        def later(seconds: float) -> float:
            return now + seconds * chance.lognormvariate(0, _LUCK) / skill.speed

        while True:
            seat = race.state.seats[player]
            shown = signs_of(self.game, seat.roll)
            free = "".join(shown[die] for die in seat.free_dice)
            roll = Roll(self.solver, free, int(skill.vocabulary * RAREST) - 1)
            places = [place for place, dice in enumerate(seat.used) if not dice]
            try:
                plan = roll.best([hand[place] for place in places], Budget(_STEPS))
            except OutOfBudget:
                plan = {}
            fills = [(places[n], grid, fill) for n, fill in plan.items() if (grid := hand[places[n]].grid)]
            # The most points for the time go first, since a call may come at any moment.
            for place, grid, fill in sorted(
                fills, key=lambda f: self._seconds(roll, f[1]) / hand[f[0]].points
            ):
                yield (now := later(self._seconds(roll, grid)))
                race.state = race.state.fill(player, place, self.game.groups.spaces(grid.draw(fill)), now)
            seat = race.state.seats[player]
            if race.state.callers:
                return
            if not (seat.rerolls and seat.free_dice):
                break
            yield (now := later(_REROLL))
            race.state = race.state.reroll(player, seat.free_dice, now)
        yield later(_PATIENCE)
        if not race.state.callers:
            race.state = race.state.give_up(player)

    def _seconds(self, roll: Roll, grid: Grid) -> float:
        needs = self.solver.needs(grid)
        answers = 1 if needs is None else roll.options(needs).bit_count()
        spaces = sum(not mark.isalpha() for mark in grid.marks)
        return (_LOOK + _PER_SPACE * spaces) * (1 + _SCARCITY / math.sqrt(answers))

    def _record(
        self, tally: Tally, dealt: DiceTState, raced: DiceTState, scores: tuple[int, ...], seconds: float
    ) -> None:
        tally("called", bool(raced.callers))
        tally("called_at_once", bool(raced.callers) and not seconds)
        tally("scoreless_rounds", max(scores) <= 0)
        tally("round_seconds", seconds)
        for player, seat in enumerate(raced.seats):
            lead = scores[player] - (sum(scores) - scores[player]) / max(1, len(scores) - 1)
            for name in dealt.seats[player].hand:
                tally("worth", lead, "cards", name)
                tally("ahead", lead > 0, "cards", name)
                tally("holder_calls", player in raced.callers, "cards", name)
            for name, dice in zip(seat.hand, seat.used, strict=True):
                if self.game.by_id[name].grid:
                    tally("filled", bool(dice), "cards", name)
