"""Playing Dice-T: its rules as a state machine, and bots that race through whole games by them.

A move returns a new state, or raises IllegalMove. docs/figures.md states what the bots assume.
"""

import heapq
import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import Literal, NamedTuple, TypeVar

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import IllegalMove
from deckwright.games.dice_t.grid import NOTHING, WILD, Grid
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.solver import RollSolver, get_solver
from deckwright.rules.common import find_winners, require_move
from deckwright.rules.playing import Skill, Tally
from deckwright.words.lexicon import RAREST

MOST_READINGS = 1_000  # ways to split typed letters into groups
_T = TypeVar("_T")

# A bot's seconds, at speed 1.
_LOOK = 3.0
_PER_SPACE = 3.0
_REROLL = 8.0
_PATIENCE = 20.0
_SCARCITY = 2.0  # a card with one answer takes 1 + this times as long as one with endless answers
_LUCK = 0.35  # the standard deviation of a time's logarithm
_STEPS = 5_000  # of search, after which a bot stops looking


class Trade(NamedTuple):
    """The use of a Swap card. `give` and `take` are places in hands, counted from 0."""

    give: int
    opponent: int
    take: int


@dataclass(frozen=True, slots=True)
class Seat:
    """One player in one round."""

    hand: tuple[str, ...]  # card ids
    roll: Sequence[str] = ""  # a face for each die: one string, unless the game has groups
    used: tuple[tuple[int, ...], ...] = ()  # by card, the dice that fill it
    rerolls: int = 0
    clock: float = 0.0  # when their last fill or reroll ended
    given_up: bool = False

    @property
    def free_dice(self) -> list[int]:
        """The dice that are on no card."""
        taken = {die for dice in self.used for die in dice}
        return [die for die in range(len(self.roll)) if die not in taken]


@dataclass(frozen=True, slots=True)
class DiceTState:
    """A moment of a game. Players, cards in a hand and dice count from 0; times are seconds from the roll."""

    _game: DiceT = field(repr=False, compare=False)
    _seed: int
    rounds: int
    totals: tuple[int, ...]
    round: int = 0  # counted from 1
    phase: Literal["swap", "roll", "race", "over"] = "swap"
    pile: tuple[str, ...] = ()
    seats: tuple[Seat, ...] = ()
    swappers: tuple[int, ...] = ()  # who must still swap, in order
    clock: float = 0.0
    callers: tuple[int, ...] = ()  # who called Dice-T, all at the moment that `clock` then stays at
    history: tuple[tuple[int, ...], ...] = ()  # each finished round's scores

    @property
    def dealer(self) -> int:
        """The player who dealt this round."""
        return (self.round - 1) % len(self.totals)

    @property
    def winners(self) -> tuple[int, ...]:
        """The players with the highest total, once the game is over."""
        return find_winners(self)

    def trades(self) -> list[Trade]:
        """Return the trades that the next of the `swappers` may make."""
        if not self.swappers:
            return []
        player = self.swappers[0]
        loose = [[n for n, card in enumerate(self._cards(s)) if card.kind != "swap"] for s in self.seats]
        theirs = [(other, take) for other, places in enumerate(loose) if other != player for take in places]
        return [Trade(give, other, take) for give in loose[player] for other, take in theirs]

    def swap(self, player: int, give: int, opponent: int, take: int) -> "DiceTState":
        """Trade a card of the player's for one of an opponent's."""
        self._require_phase("swap", player)
        if player != self.swappers[0]:
            raise IllegalMove(f"Player {self.swappers[0]} swaps next.")
        if Trade(give, opponent, take) not in self.trades():
            raise IllegalMove("A trade is one of your cards for an opponent's, and neither may be a Swap.")
        hands = [list(seat.hand) for seat in self.seats]
        hands[player][give], hands[opponent][take] = hands[opponent][take], hands[player][give]
        return replace(self, seats=tuple(map(_make_seat, hands)), swappers=self.swappers[1:])._advance_swaps()

    def roll(self) -> "DiceTState":
        """Roll everyone's dice, and begin the race. A hand with no crossword calls at once."""
        self._require_phase("roll")
        rng, seats = self._make_rng("roll"), []
        granted = 1 if self._game.everyone_rerolls else 0
        for seat in self.seats:
            rerolls = granted + sum(card.kind == "reroll" for card in self._cards(seat))
            roll = self._show_roll(map(rng.choice, self._game.dice))
            seats.append(Seat(seat.hand, roll, seat.used, rerolls))
        callers = tuple(player for player, seat in enumerate(seats) if self._is_finished(seat))
        return replace(self, phase="race", seats=tuple(seats), callers=callers)

    def fill(self, player: int, card: int, rows: Sequence[Sequence[str]], at: float) -> "DiceTState":
        """Complete a crossword at a moment. The fill that completes a hand calls Dice-T.

        A row is its letters, or a list with a text for each space. A wild face is used only if it must be.
        """
        seat = self._require_racing(player, at)
        grid = self._cards(seat)[card].grid if card in range(len(seat.hand)) else None
        if grid is None or seat.used[card]:
            raise IllegalMove("That is not one of the player's unfilled crosswords.")
        refusal = IllegalMove('The fill must have the grid\'s rows, with "." where it has nothing.')
        for fill in read_fills(self._game, grid, rows):
            try:
                taken = take_dice(self._game, seat.roll, seat.free_dice, grid, fill)
            except IllegalMove as illegal:
                refusal = illegal
                continue
            seat = replace(seat, used=_replace_item(seat.used, card, taken), clock=at)
            callers = (*self.callers, player) if self._is_finished(seat) else self.callers
            return replace(self, seats=_replace_item(self.seats, player, seat), clock=at, callers=callers)
        raise refusal

    def clear(self, player: int, card: int) -> "DiceTState":
        """Take the dice back off a crossword, to use them another way."""
        seat = self._require_phase("race", player)
        if self.callers or seat.given_up or card not in range(len(seat.hand)) or not seat.used[card]:
            raise IllegalMove("Only a filled crossword can be cleared, and only while its holder races.")
        seat = replace(seat, used=_replace_item(seat.used, card, ()))
        return replace(self, seats=_replace_item(self.seats, player, seat))

    def reroll(self, player: int, dice: Iterable[int], at: float) -> "DiceTState":
        """Use up one of the player's rerolls, and throw some of their free dice again."""
        seat, chosen = self._require_racing(player, at), set(dice)
        if not seat.rerolls:
            raise IllegalMove("The player has no reroll left.")
        if not chosen or not chosen <= set(seat.free_dice):
            raise IllegalMove("Throw one or more dice, none of them on a card.")
        rng = self._make_rng(f"reroll {player} {seat.rerolls}")
        faces = (rng.choice(die) if n in chosen else seat.roll[n] for n, die in enumerate(self._game.dice))
        seat = replace(seat, roll=self._show_roll(faces), rerolls=seat.rerolls - 1, clock=at)
        return replace(self, seats=_replace_item(self.seats, player, seat), clock=at)

    def give_up(self, player: int) -> "DiceTState":
        """Take the player out of the race. What they have filled still scores."""
        seat = self._require_phase("race", player)
        if self.callers or seat.given_up:
            raise IllegalMove("The player has already stopped.")
        return replace(self, seats=_replace_item(self.seats, player, replace(seat, given_up=True)))

    def score(self) -> "DiceTState":
        """End a round that someone has called or all have given up, and deal the next."""
        self._require_phase("race")
        if not self.callers and not all(seat.given_up for seat in self.seats):
            raise IllegalMove("The race goes on until someone calls Dice-T or all give up.")
        hands = (zip(self._cards(seat), seat.used, strict=True) for seat in self.seats)
        scores = tuple(sum(card.points if dice else card.adjustment for card, dice in hand) for hand in hands)
        totals = tuple(total + score for total, score in zip(self.totals, scores, strict=True))
        scored = replace(self, totals=totals, history=(*self.history, scores))
        return replace(scored, phase="over") if self.round == self.rounds else scored._deal()

    def _deal(self) -> "DiceTState":
        """Begin the next round. Used cards stay aside until too few are left for a deal."""
        state = replace(self, round=self.round + 1, clock=0.0, callers=())
        pile, hand, players = list(state.pile), self._game.hand, len(self.totals)
        if len(pile) < hand * players:
            pile = [card.id for card in self._game.in_play for _ in range(card.count)]
            state._make_rng("shuffle").shuffle(pile)
        seats = tuple(_make_seat(pile[n * hand : (n + 1) * hand]) for n in range(players))
        clockwise = [(state.dealer + n) % players for n in range(players)]
        swappers = tuple(n for n in clockwise for card in self._cards(seats[n]) if card.kind == "swap")
        dealt = replace(state, pile=tuple(pile[hand * players :]), seats=seats, swappers=swappers)
        return dealt._advance_swaps()

    def _advance_swaps(self) -> "DiceTState":
        """Pass over swappers who have no legal trade, and go on to the roll if none is left."""
        if self.swappers and not self.trades():
            return replace(self, swappers=self.swappers[1:])._advance_swaps()
        return replace(self, phase="swap" if self.swappers else "roll")

    def _require_phase(self, phase: str, player: int = 0) -> Seat:
        """Return the player's seat. Refused in any other phase."""
        require_move(self, phase, player)
        return self.seats[player]

    def _require_racing(self, player: int, at: float) -> Seat:
        """Return the player's seat. Refused unless they may end a move at that moment."""
        seat = self._require_phase("race", player)
        if seat.given_up or player in self.callers:
            raise IllegalMove("The player has already stopped.")
        if self.callers and at > self.clock:
            raise IllegalMove("Dice-T has been called: play has stopped.")
        if not (self.clock <= at < math.inf and at > seat.clock):
            raise IllegalMove("Moves come in the order of the clock, and each takes time.")
        return seat

    def _show_roll(self, faces: Iterable[str]) -> Sequence[str]:
        return tuple(self._game.groups.spell(faces)) if self._game.groups else "".join(faces)

    def _cards(self, seat: Seat) -> list[Card]:
        return [self._game.by_id[name] for name in seat.hand]

    def _is_finished(self, seat: Seat) -> bool:
        return all(dice or not card.grid for card, dice in zip(self._cards(seat), seat.used, strict=True))

    def _make_rng(self, purpose: str) -> random.Random:
        return random.Random(f"{self._seed} {self.round} {purpose}")


def start_game(game: DiceT, players: int, seed: int, rounds: int) -> DiceTState:
    """Return a new game with its first round dealt."""
    return DiceTState(game, seed, rounds, (0,) * players)._deal()


def _encode_roll(game: DiceT, roll: Sequence[str]) -> str:
    """Return a seat's roll with one character for each face."""
    return roll if isinstance(roll, str) else game.groups.encode(map(game.folding.fold, roll))


def read_fills(game: DiceT, grid: Grid, rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Yield each fill of the grid that a player's rows can stand for. Groups may allow several."""

    def fold(text: str) -> str:
        return NOTHING.join(map(game.folding.fold, text.split(NOTHING)))

    readings = [
        list(islice(game.groups.find_spellings(fold(row), len(grid.rows[0])), MOST_READINGS))
        if isinstance(row, str)
        else [game.groups.encode(map(fold, row))]
        for row in rows
    ]
    for reading in islice(product(*readings), MOST_READINGS):
        fill = "".join(reading).replace(NOTHING, "")
        if len(fill) == len(grid.marks) and grid.draw(fill) == list(reading):
            yield fill


def take_dice(game: DiceT, roll: Sequence[str], free: list[int], grid: Grid, fill: str) -> tuple[int, ...]:
    """Return the `free` dice that a fill takes. Raises IllegalMove if the fill doesn't stand."""
    if any(mark.isalpha() and mark != letter for mark, letter in zip(grid.marks, fill, strict=True)):
        raise IllegalMove("A printed letter can't be changed.")
    wanted = Counter(grid.read_die_spaces(fill))
    shown, taken = _encode_roll(game, roll), []
    for die in free:
        if wanted[shown[die]]:
            wanted[shown[die]] -= 1
            taken.append(die)
    taken += [die for die in free if shown[die] == WILD][: grid.dice - len(taken)]
    if len(taken) < grid.dice:
        raise IllegalMove(f"No free die shows {game.groups.spell(wanted.elements())[0]}.")
    for word in game.words.read(grid, fill):
        if word not in game.words.lexicon and word not in game.at_table.words.lexicon:
            raise IllegalMove(game.source.explain_absence(word))
    return tuple(taken)


def _make_seat(hand: Sequence[str]) -> Seat:
    return Seat(tuple(hand), used=((),) * len(hand))


def _replace_item(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    return (*items[:index], item, *items[index + 1 :])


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
        shown = _encode_roll(self.game, seat.roll)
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
