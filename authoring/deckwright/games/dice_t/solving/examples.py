"""Fills that are fit to print: in the easiest words that there are, and with a roll that allows them."""

import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.games.dice_t.grid import DIE, Grid
from deckwright.games.dice_t.model import DiceT
from deckwright.games.dice_t.solving.dice import Dice
from deckwright.games.dice_t.solving.search import find_fills
from deckwright.words.lexicon import EASY, OBSCURE, RAREST

FAMILIAR = OBSCURE - 1
_STEPS = 3_000  # for one search
_TRIES = 4  # for a fill that repeats no word


class Play(NamedTuple):
    roll: str  # a face for each die, in their order
    fills: list[str]
    used: list[list[int]]  # by grid, its dice in reading order


class Examples:
    def __init__(self, game: DiceT, seed: str) -> None:
        self.game, self.dice, self.chance = game, Dice(game.dice, game.words), random.Random(seed)
        # To try in turn. Every word of a short list is there to be learnt, so none is too hard.
        self.rarities = (FAMILIAR,) if game.source.to_cover and game.source.only_listed else (EASY, FAMILIAR)

    def play(self, grids: Sequence[Grid], rarity: int, rolls: int = 0) -> Play | None:
        """All the grids filled on one roll: the first of so many true rolls that does, or one made to."""
        for _ in range(rolls):
            roll = "".join(map(self.chance.choice, self.game.dice))
            if fills := self._fills(grids, dice := Dice(roll, self.game.words), rarity):
                return self._seated(grids, fills, dice)
        fills = self._fills(grids, self.dice, rarity)
        return self._seated(grids, fills, self.dice) if fills else None

    def several(self, grid: Grid, most: int) -> list[str]:
        """Fills that the dice can show, each with a new word. An obscure one only if there is no other."""
        shelves, source = [self.game.words.shelf(len(slot)) for slot in grid.slots], self.game.source
        # What is wanted of the new word, the best first: a rarity, and by slot the words to choose from.
        wishes = [(rarity, [shelf.up_to(rarity) for shelf in shelves]) for rarity in self.rarities]
        if source.to_cover and not source.only_listed:  # a class's own words come before the tier's
            wishes.insert(0, (FAMILIAR, [shelf.among(source.to_cover) for shelf in shelves]))
        fills, seen = list[str](), set[str]()
        for rarity, wanted in wishes:
            while len(fills) < most:
                new = {n: wanted[n] & ~shelf.among(seen) for n, shelf in enumerate(shelves)}
                all_new_or_one = [new, *({n: some} for n, some in new.items())]
                searches = (self._fills([grid], self.dice, rarity, among) for among in all_new_or_one)
                if not (found := next(filter(None, searches), None)):
                    break
                fills += found
                seen.update(self.game.words.read(grid, found[0]))
        return fills or self._fills([grid], self.dice, RAREST) or []

    def _fills(
        self, grids: Sequence[Grid], dice: Dice, rarity: int, among: Mapping[int, int] | None = None
    ) -> list[str] | None:
        best: tuple[int, list[str]] | None = None
        with suppress(OutOfBudget):
            for _ in range(_TRIES):
                words = self.game.words
                fills = find_fills(
                    grids, words, dice, Budget(_STEPS), rarity, among=among, chance=self.chance
                )
                if fills is None:
                    break
                made = [
                    word for grid, fill in zip(grids, fills, strict=True) for word in words.read(grid, fill)
                ]
                best = min(best or (len(made), fills), (len(made) - len(set(made)), fills))
                if not best[0]:
                    break
        return best[1] if best else None

    def _seated(self, grids: Sequence[Grid], fills: list[str], dice: Dice) -> Play:
        words, showing = self.game.words, [-1] * dice.count
        wanted = [
            [words.number[letter] for letter, mark in zip(fill, grid.marks, strict=True) if mark == DIE]
            for grid, fill in zip(grids, fills, strict=True)
        ]
        for letter in (letter for own in wanted for letter in own):
            dice.seat(letter, showing, set())
        seats = {
            letter: iter([die for die, each in enumerate(showing) if each == letter]) for letter in showing
        }
        roll = (
            self.chance.choice(faces) if each < 0 else each if each in faces else words.wild
            for each, faces in zip(showing, dice.faces, strict=True)
        )
        used = [[next(seats[letter]) for letter in own] for own in wanted]
        return Play("".join(words.faces[face] for face in roll), fills, used)
