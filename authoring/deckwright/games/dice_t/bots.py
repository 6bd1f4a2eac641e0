"""Bots that race through whole games of Dice-T. docs/figures.md states what they assume."""

import heapq
import math
import random
from collections.abc import Iterator, Sequence

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.games.dice_t.engine import DiceTState, Trade, encode_roll, start_game
from deckwright.games.dice_t.grid import Grid
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.solver import RollSolver, get_solver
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


class DiceTBots:
    """Plays games of some rounds, one at each call."""

    def __init__(self, game: DiceT, rounds: int) -> None:
        self.game, self.rounds, self.solver = game, rounds, get_solver(game)
        sample = RollSample(self.solver.dice, game.words, 0, 1024)
        listed = {card: self.solver.needs(grid) for card, grid in game.crosswords}
        self.odds = {card: 0.1 if needs is None else sample.odds(needs) for card, needs in listed.items()}

    def __call__(self, skills: Sequence[Skill], seed: int, tally: Tally) -> DiceTState:
        """Play one game to its end, and tally what happens."""
        state, rng = start_game(self.game, len(skills), seed, self.rounds), random.Random(f"bots {seed}")
        while state.phase != "over":
            dealt = state
            while state.phase == "swap":
                state = state.swap(state.swappers[0], *self._choose_trade(state, rng))
            raced, seconds = self._race(state.roll(), skills, rng)
            state = raced.score()
            self._tally_round(tally, dealt, raced, state.history[-1], seconds)
        return state

    def _get_hand(self, state: DiceTState, player: int) -> list[Card]:
        return [self.game.by_id[name] for name in state.seats[player].hand]

    def _choose_trade(self, state: DiceTState, rng: random.Random) -> Trade:
        """Return the trade that most widens the bot's expected lead over the mean of the others."""

        def gain(trade: Trade) -> float:
            mine, theirs = self._get_hand(state, state.swappers[0]), self._get_hand(state, trade.opponent)
            before = self._guess_score(theirs)
            mine[trade.give], theirs[trade.take] = theirs[trade.take], mine[trade.give]
            return self._guess_score(mine) - (self._guess_score(theirs) - before) / (len(state.seats) - 1)

        trades = state.trades()
        rng.shuffle(trades)  # so that no seat is picked on when trades are level
        return max(trades, key=gain)

    def _guess_score(self, hand: list[Card]) -> float:
        """Return a rough expected score: the more dice a hand takes, the less of it is filled in time."""
        room = max(0.2, 1 - 0.6 * sum(card.grid.dice for card in hand if card.grid) / len(self.game.dice))
        return sum(card.points * self.odds[card] * room if card.grid else card.adjustment for card in hand)

    def _race(
        self, state: DiceTState, skills: Sequence[Skill], rng: random.Random
    ) -> tuple[DiceTState, float]:
        """Make all the bots' moves in the order of the clock. Return the end of the race, and its seconds."""

        def play(player: int, skill: Skill) -> Iterator[float]:
            """Yield how long the bot's next move takes at speed 1, and make it when resumed."""
            nonlocal state
            while True:
                for seconds, place, rows in self._plan_fills(state, player, skill):
                    yield seconds
                    state = state.fill(player, place, rows, now)
                seat = state.seats[player]
                if state.callers:
                    return
                if not (seat.rerolls and seat.free_dice):
                    break
                yield _REROLL
                state = state.reroll(player, seat.free_dice, now)
            yield _PATIENCE
            if not state.callers:
                state = state.give_up(player)

        def resume(player: int) -> None:
            if (seconds := next(bots[player], None)) is not None:
                ends = now + seconds * rng.lognormvariate(0, _LUCK) / skills[player].speed
                heapq.heappush(waiting, (ends, player))

        now = 0.0
        waiting: list[tuple[float, int]] = []  # when each bot's next move ends
        bots = [play(player, skill) for player, skill in enumerate(skills)]
        if not state.callers:
            for player in range(len(bots)):
                resume(player)
        while waiting and not (state.callers and waiting[0][0] > now):
            now, player = heapq.heappop(waiting)
            resume(player)
        return state, now

    def _plan_fills(
        self, state: DiceTState, player: int, skill: Skill
    ) -> list[tuple[float, int, Sequence[Sequence[str]]]]:
        """Return the best play of the bot's free dice: each fill's seconds, place in the hand, and rows."""
        seat, hand = state.seats[player], self._get_hand(state, player)
        shown = encode_roll(self.game, seat.roll)
        free = "".join(shown[die] for die in seat.free_dice)
        roll = RollSolver(self.solver, free, int(skill.vocabulary * RAREST) - 1)
        places = [place for place, dice in enumerate(seat.used) if not dice]
        try:
            best = roll.fill_best([hand[place] for place in places], Budget(_STEPS))
        except OutOfBudget:
            return []
        plan = [
            (self._time_fill(roll, grid), places[n], self.game.groups.split_rows(grid.draw(fill)))
            for n, fill in best.items()
            if (grid := hand[places[n]].grid)
        ]
        # The most points for the time go first, since a call may come at any moment.
        return sorted(plan, key=lambda move: move[0] / hand[move[1]].points)

    def _time_fill(self, roll: RollSolver, grid: Grid) -> float:
        needs = self.solver.needs(grid)
        answers = 1 if needs is None else roll.find_options(needs).bit_count()
        blanks = sum(not mark.isalpha() for mark in grid.marks)
        return (_LOOK + _PER_SPACE * blanks) * (1 + _SCARCITY / math.sqrt(answers))

    def _tally_round(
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
