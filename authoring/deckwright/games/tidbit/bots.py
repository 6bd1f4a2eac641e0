"""Bots that play whole games of Tidbit. docs/figures.md states what they assume."""

import random
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any

from deckwright.games.tidbit.engine import Claim, TidbitState, start
from deckwright.games.tidbit.model import Tidbit
from deckwright.games.tidbit.solver import ThemeSolver
from deckwright.games.tidbit.tiebreakers import Tiebreaker
from deckwright.rules.playing import Skill, Tally

_RECALL = 0.5  # at speed 1, the chance that a known word that fits comes to mind in time

Option = tuple[tuple[int, ...], str]  # a line and a word


class Players:
    """Plays games of some rounds, one at each call."""

    def __init__(self, game: Tidbit, rounds: int) -> None:
        self.game, self.rounds = game, rounds
        self.solvers = {theme.name: ThemeSolver(theme, game.match) for theme in game.themes}
        self._values: dict[tuple[str, str], list[Any]] = {}

    def __call__(self, skills: Sequence[Skill], seed: int, tally: Tally) -> TidbitState:
        state, chance = start(self.game, len(skills), seed, self.rounds), random.Random(f"bots {seed}")
        while state.phase != "over":
            before = state
            state, claims = self._round(state, skills, chance)
            _record(tally, before, self.game.tiebreaker_named[before.tiebreaker], claims, state.history[-1])
        return state

    def _round(
        self, state: TidbitState, skills: Sequence[Skill], chance: random.Random
    ) -> tuple[TidbitState, list[Claim]]:
        lines = self.solvers[state.theme].lines([tuple(text.split("/")) for text in state.tableau])
        words = sorted({word for line in lines for word in line.words})
        turns = []
        for player, skill in enumerate(skills):
            thought_of = {
                word
                for word in words
                if chance.random() < skill.vocabulary * (1 - (1 - _RECALL) ** skill.speed)
            }
            options = [(line.cells, word) for line in lines for word in line.words if word in thought_of]
            chance.shuffle(options)
            turns.append((chance.expovariate(skill.speed * (len(options) + 0.1)), player, options))
        claims: list[Claim] = []
        for _, player, options in sorted(turns):
            line, word = max(options, key=lambda option: self._prospects(state, option), default=((), ""))
            claims.append(Claim(player, line, word))
            state = state.place(player, line) if line else state.pass_turn(player)
        for claim in reversed(claims):
            state = state.say(claim.player, claim.word or "") if claim.line else state
        if state.phase == "judge":
            state = state.judge([chance.random() for _ in skills])
        return state, claims

    def _prospects(self, state: TidbitState, option: Option) -> float:
        """The tiles that it expects, from the tokens that it sees and a guess at those still to come."""
        line, word = option
        beats, to_come = self._beats(state, word), len(state.won) - len(state.claims) - 1
        return float(
            sum(beats ** (sum(cell in claim.line for claim in state.claims) + to_come / 3) for cell in line)
        )

    def _beats(self, state: TidbitState, word: str) -> float:
        """The share of the theme's words that lose to this one."""
        tiebreaker = self.game.tiebreaker_named[state.tiebreaker]
        if tiebreaker.judged:
            return 0.5
        key = (state.theme, state.tiebreaker)
        if key not in self._values:
            self._values[key] = sorted(map(tiebreaker.value, self.game.theme_named[state.theme].words))
        values = self._values[key]
        value: Any = tiebreaker.value(word)
        worse = (
            bisect_left(values, value) if tiebreaker.highest else len(values) - bisect_right(values, value)
        )
        return worse / len(values)


def _record(
    tally: Tally,
    state: TidbitState,
    tiebreaker: Tiebreaker,
    claims: list[Claim],
    takers: tuple[int | None, ...],
) -> None:
    tally("scoreless_rounds", all(taker is None for taker in takers))
    for claim in claims:
        tally("passes", not claim.line)
        tally("passes", not claim.line, "themes", state.theme)
        tally("tiles_won", takers.count(claim.player), "themes", state.theme)
    for cell, taker in enumerate(takers):
        tally("taken", taker is not None, "tiles", state.tableau[cell])
        if words := [claim.word or "" for claim in claims if cell in claim.line]:
            tally("contested", len(words) > 1)
        if len(words) > 1:
            same = taker is None and len(tiebreaker.best(words)) == 1
            for measure, value in (("stays", taker is None), ("same_word", same)):
                tally(measure, value)
                tally(measure, value, "tiebreakers", state.tiebreaker)
