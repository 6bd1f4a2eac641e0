"""The rules of Dice-T as a state machine. A move returns a new state, or raises IllegalMove."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import Literal, NamedTuple

from deckwright.core.errors import IllegalMove
from deckwright.core.wording import quoted
from deckwright.games.dice_t.grid import DIE, NOTHING, WILD, Grid
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.rules.options import winners

# --- Whether a player's fill stands, and which dice it takes.

_READINGS = 1_000


def signs_of(game: DiceT, faces: Sequence[str]) -> str:
    """A character for each of a seat's faces."""
    return faces if isinstance(faces, str) else "".join(game.groups.sign(game.folding.fold(f)) for f in faces)


def readings(game: DiceT, grid: Grid, rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Each way that the rows give a letter or group for each space."""

    def folded(text: str) -> str:
        return NOTHING.join(map(game.folding.fold, text.split(NOTHING)))

    ways = [
        list(islice(game.groups.spellings(folded(row), len(grid.rows[0])), _READINGS))
        if isinstance(row, str)
        else ["".join(game.groups.sign(folded(space)) for space in row)]
        for row in rows
    ]
    for way in islice(product(*ways), _READINGS):
        letters = "".join(way).replace(NOTHING, "")
        if len(letters) == len(grid.marks) and grid.draw(letters) == list(way):
            yield letters


def dice_for(game: DiceT, roll: Sequence[str], free: list[int], grid: Grid, letters: str) -> tuple[int, ...]:
    """Raises IllegalMove."""
    if any(mark.isalpha() and mark != letter for mark, letter in zip(grid.marks, letters, strict=True)):
        raise IllegalMove("A printed letter can't be changed.")
    for word in game.words.read(grid, letters):
        if word not in game.words.lexicon:
            raise IllegalMove(f"{quoted(word)} is not a word in this game.")
    wanted = Counter(letter for mark, letter in zip(grid.marks, letters, strict=True) if mark == DIE)
    shown, taken = signs_of(game, roll), []
    for die in free:
        if wanted[shown[die]]:
            wanted[shown[die]] -= 1
            taken.append(die)
    taken += [die for die in free if shown[die] == WILD][: grid.dice - len(taken)]
    if len(taken) < grid.dice:
        raise IllegalMove(f"No free die shows {game.groups.faces(wanted.elements())[0]}.")
    return tuple(taken)


# --- The rules of Dice-T as a state machine. A move returns a new state, or raises IllegalMove.


class Trade(NamedTuple):
    """Places in hands, counted from 0."""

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
        taken = {die for dice in self.used for die in dice}
        return [die for die in range(len(self.roll)) if die not in taken]


@dataclass(frozen=True, slots=True)
class DiceTState:
    """Players, cards in a hand and dice are counted from 0. Times are seconds since the roll."""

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
        return (self.round - 1) % len(self.totals)

    @property
    def winners(self) -> tuple[int, ...]:
        return winners(self.totals) if self.phase == "over" else ()

    def trades(self) -> list[Trade]:
        """What the next of the `swappers` may do."""
        if not self.swappers:
            return []
        loose = [
            [n for n, card in enumerate(self._cards(seat)) if card.kind != "swap"] for seat in self.seats
        ]
        others = [other for other in range(len(loose)) if other != self.swappers[0]]
        return [
            Trade(give, other, take)
            for give in loose[self.swappers[0]]
            for other in others
            for take in loose[other]
        ]

    def swap(self, player: int, give: int, opponent: int, take: int) -> "DiceTState":
        self._seat(player, "swap")
        if player != self.swappers[0]:
            raise IllegalMove(f"Player {self.swappers[0]} swaps next.")
        if Trade(give, opponent, take) not in self.trades():
            raise IllegalMove("A trade is one of your cards for an opponent's, and neither may be a Swap.")
        hands = [list(seat.hand) for seat in self.seats]
        hands[player][give], hands[opponent][take] = hands[opponent][take], hands[player][give]
        return replace(self, seats=tuple(map(_holding, hands)), swappers=self.swappers[1:])._next_swap()

    def roll(self) -> "DiceTState":
        """Everyone rolls, and the race begins. A hand with no crossword calls at once."""
        self._seat(0, "roll")
        chance, seats = self._chance("roll"), []
        for seat in self.seats:
            rerolls = self._game.everyone_rerolls + sum(card.kind == "reroll" for card in self._cards(seat))
            roll = self._showing(map(chance.choice, self._game.dice))
            seats.append(Seat(seat.hand, roll, seat.used, rerolls))
        callers = tuple(player for player, seat in enumerate(seats) if self._finished(seat))
        return replace(self, phase="race", seats=tuple(seats), callers=callers)

    def fill(self, player: int, card: int, rows: Sequence[Sequence[str]], at: float) -> "DiceTState":
        """Complete a crossword at a moment. The fill that completes a hand calls Dice-T.

        A row is its letters, or a list with a text for each space. A wild face is used only if it must be.
        """
        seat = self._racing(player, at)
        grid = self._cards(seat)[card].grid if card in range(len(seat.hand)) else None
        if grid is None or seat.used[card]:
            raise IllegalMove("That is not one of the player's unfilled crosswords.")
        taken, refusal = (
            None,
            IllegalMove('The fill must have the grid\'s rows, with "." where it has nothing.'),
        )
        for letters in readings(self._game, grid, rows):
            try:
                taken = dice_for(self._game, seat.roll, seat.free_dice, grid, letters)
                break
            except IllegalMove as illegal:
                refusal = illegal
        if taken is None:
            raise refusal
        seat = replace(seat, used=_changed(seat.used, card, taken), clock=at)
        return self._with(player, seat, at, self.callers + (player,) * self._finished(seat))

    def clear(self, player: int, card: int) -> "DiceTState":
        """Take the dice back off a crossword, to use them another way."""
        seat = self._seat(player, "race")
        if self.callers or seat.given_up or card not in range(len(seat.hand)) or not seat.used[card]:
            raise IllegalMove("Only a filled crossword can be cleared, and only while its holder races.")
        return self._with(player, replace(seat, used=_changed(seat.used, card, ())), self.clock, ())

    def reroll(self, player: int, dice: Iterable[int], at: float) -> "DiceTState":
        seat, chosen = self._racing(player, at), set(dice)
        if not seat.rerolls:
            raise IllegalMove("The player has no reroll left.")
        if not chosen or not chosen <= set(seat.free_dice):
            raise IllegalMove("Throw one or more dice, none of them on a card.")
        chance = self._chance(f"reroll {player} {seat.rerolls}")
        roll = self._showing(
            chance.choice(faces) if n in chosen else seat.roll[n] for n, faces in enumerate(self._game.dice)
        )
        return self._with(
            player, replace(seat, roll=roll, rerolls=seat.rerolls - 1, clock=at), at, self.callers
        )

    def give_up(self, player: int) -> "DiceTState":
        seat = self._seat(player, "race")
        if self.callers or seat.given_up:
            raise IllegalMove("The player has already stopped.")
        return self._with(player, replace(seat, given_up=True), self.clock, ())

    def score(self) -> "DiceTState":
        """End a round that someone has called or all have given up, and deal the next."""
        self._seat(0, "race")
        if not self.callers and not all(seat.given_up for seat in self.seats):
            raise IllegalMove("The race goes on until someone calls Dice-T or all give up.")
        scores = tuple(
            sum(
                card.points if dice else card.adjustment
                for card, dice in zip(self._cards(seat), seat.used, strict=True)
            )
            for seat in self.seats
        )
        totals = tuple(total + score for total, score in zip(self.totals, scores, strict=True))
        scored = replace(self, totals=totals, history=(*self.history, scores))
        return replace(scored, phase="over") if self.round == self.rounds else scored._deal()

    def _deal(self) -> "DiceTState":
        state, players = replace(self, round=self.round + 1, clock=0.0, callers=()), len(self.totals)
        pile, hand = list(state.pile), self._game.hand
        if len(pile) < hand * players:
            pile = [card.id for card in self._game.in_play for _ in range(card.count)]
            state._chance("shuffle").shuffle(pile)
        seats = tuple(_holding(pile[n * hand : (n + 1) * hand]) for n in range(players))
        clockwise = [(state.dealer + n) % players for n in range(players)]
        swappers = tuple(n for n in clockwise for card in self._cards(seats[n]) if card.kind == "swap")
        return replace(state, pile=tuple(pile[hand * players :]), seats=seats, swappers=swappers)._next_swap()

    def _next_swap(self) -> "DiceTState":
        if self.swappers and not self.trades():
            return replace(self, swappers=self.swappers[1:])._next_swap()
        return replace(self, phase="swap" if self.swappers else "roll")

    def _seat(self, player: int, phase: str) -> Seat:
        if self.phase != phase:
            raise IllegalMove(f"That belongs to the {phase} phase, and the phase is {quoted(self.phase)}.")
        if player not in range(len(self.seats)):
            raise IllegalMove(f"There is no player {player}.")
        return self.seats[player]

    def _racing(self, player: int, at: float) -> Seat:
        seat = self._seat(player, "race")
        if seat.given_up or player in self.callers:
            raise IllegalMove("The player has already stopped.")
        if self.callers and at > self.clock:
            raise IllegalMove("Dice-T has been called: play has stopped.")
        if not (self.clock <= at < math.inf and at > seat.clock):
            raise IllegalMove("Moves come in the order of the clock, and each takes time.")
        return seat

    def _with(self, player: int, seat: Seat, clock: float, callers: tuple[int, ...]) -> "DiceTState":
        return replace(
            self, seats=(*self.seats[:player], seat, *self.seats[player + 1 :]), clock=clock, callers=callers
        )

    def _showing(self, faces: Iterable[str]) -> Sequence[str]:
        groups = self._game.groups
        return tuple(groups.faces(faces)) if groups else "".join(faces)

    def _cards(self, seat: Seat) -> list[Card]:
        return [self._game.by_id[name] for name in seat.hand]

    def _finished(self, seat: Seat) -> bool:
        return all(dice or not card.grid for card, dice in zip(self._cards(seat), seat.used, strict=True))

    def _chance(self, purpose: str) -> random.Random:
        return random.Random(f"{self._seed} {self.round} {purpose}")


def _holding(hand: Sequence[str]) -> Seat:
    return Seat(tuple(hand), used=((),) * len(hand))


def _changed(
    used: tuple[tuple[int, ...], ...], card: int, dice: tuple[int, ...]
) -> tuple[tuple[int, ...], ...]:
    return (*used[:card], dice, *used[card + 1 :])


def start(game: DiceT, players: int, seed: int, rounds: int) -> DiceTState:
    return DiceTState(game, seed, rounds, (0,) * players)._deal()
