"""Playing Tidbit: its rules as a state machine, and bots that play whole games by them.

A move returns a new state, or raises IllegalMove. docs/figures.md states what the bots assume.
"""

import random
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from deckwright.core import limits
from deckwright.core.errors import IllegalMove, UsageError
from deckwright.games.tidbit.matching import Tile, count_usable_tiles, format_tile, place_tiles
from deckwright.games.tidbit.model import Tidbit, count_tiles_needed
from deckwright.games.tidbit.tiebreakers import Score
from deckwright.rules.common import find_winners, require_move
from deckwright.rules.playing import Skill, Tally

_RECALL = 0.5  # at speed 1, the chance that a known word that fits comes to a bot's mind in time


class Claim(NamedTuple):
    """One player's turn in a round."""

    player: int
    line: tuple[int, ...]  # empty for a pass
    word: str | None = None  # None until it is said
    valid: bool = False


@dataclass(frozen=True, slots=True)
class TidbitState:
    """A moment in a game. Players and cells count from 0, cells by rows. A tile is its text, as "B/G"."""

    _game: Tidbit = field(repr=False, compare=False)
    rounds: int
    tableau: tuple[str, ...]  # after the last round, a won tile leaves ""
    pile: tuple[str, ...]
    themes: tuple[str, ...]  # from the top: the first is in play
    tiebreakers: tuple[str, ...]
    won: tuple[tuple[str, ...], ...]  # each player's tiles
    round: int = 1
    phase: Literal["place", "say", "judge", "over"] = "place"
    claims: tuple[Claim, ...] = ()  # in the order of placing
    history: tuple[tuple[int | None, ...], ...] = ()  # for each finished round, who took each cell
    final_counts: tuple[tuple[int, int], ...] = ()  # player, and the won tiles that their final word uses

    @property
    def theme(self) -> str:
        """The name of the theme in play."""
        return self.themes[0]

    @property
    def tiebreaker(self) -> str:
        """The name of the tiebreaker in play."""
        return self.tiebreakers[0]

    @property
    def speaker(self) -> int | None:
        """The player who says their word next: of those still silent, whoever placed last."""
        silent = [claim.player for claim in self.claims if claim.line and claim.word is None]
        return silent[-1] if silent and self.phase == "say" else None

    @property
    def totals(self) -> tuple[int, ...]:
        """The number of tiles that each player has won."""
        return tuple(map(len, self.won))

    @property
    def winners(self) -> tuple[int, ...]:
        """The players with the most tiles, once the game is over."""
        return find_winners(self)

    @property
    def honoured(self) -> tuple[int, ...]:
        """The players who lead the final round. It never changes the `winners`."""
        most = max((count for _, count in self.final_counts), default=0)
        return tuple(sorted(player for player, count in self.final_counts if count == most > 0))

    def place(self, player: int, line: Sequence[int]) -> "TidbitState":
        """Put tokens on three neighbouring cells of a row, column or diagonal."""
        if tuple(sorted(line)) not in self._game.lines:
            raise IllegalMove(f"{list(line)} is not three cells in a row, a column or a diagonal.")
        return self._claim(player, tuple(sorted(line)))

    def pass_turn(self, player: int) -> "TidbitState":
        """Claim nothing this round."""
        return self._claim(player, ())

    def say(self, player: int, word: str) -> "TidbitState":
        """Say any word. One that is off the theme, or that the tiles don't build, claims nothing."""
        require_move(self, "say", player)
        if player != self.speaker:
            raise IllegalMove(f"Player {self.speaker} speaks next.")
        game, claims = self._game, list(self.claims)
        index = next(n for n, claim in enumerate(claims) if claim.player == player)
        word = game.folding.fold(word)
        tiles = [_split_tile(self.tableau[cell]) for cell in claims[index].line]
        on_theme = game.find_listed_form(game.themes_by_name[self.theme], word) is not None
        valid = on_theme and place_tiles(tiles, word, game.match) is not None
        claims[index] = claims[index]._replace(word=word, valid=valid)
        return replace(self, claims=tuple(claims))._advance()

    def judge(self, marks: Sequence[float]) -> "TidbitState":
        """Settle a judged tiebreaker by the table's mark for each player's word. The highest alone wins."""
        require_move(self, "judge", 0)
        if len(marks) != len(self.won):
            raise IllegalMove("Give one mark for each player.")
        return self._end_round(marks)

    def final_word(self, player: int, word: str) -> "TidbitState":
        """Play the optional final round: any dictionary word, counted by the player's own won tiles in it."""
        require_move(self, "over", player)
        if any(player == other for other, _ in self.final_counts):
            raise IllegalMove("The player has given a final word.")
        game = self._game
        word = game.folding.fold(word)
        is_word = word in game.dictionary or any(word in theme.spelling for theme in game.themes)
        known = len(word) <= limits.WORD_LENGTH and is_word
        count = count_usable_tiles([_split_tile(text) for text in self.won[player]], word) if known else 0
        return replace(self, final_counts=(*self.final_counts, (player, count)))

    def _claim(self, player: int, line: tuple[int, ...]) -> "TidbitState":
        require_move(self, "place", player)
        if any(claim.player == player for claim in self.claims):
            raise IllegalMove("The player has already placed or passed.")
        state = replace(self, claims=(*self.claims, Claim(player, line)))
        return replace(state, phase="say")._advance() if len(state.claims) == len(self.won) else state

    def _advance(self) -> "TidbitState":
        """Once every word is said, end the round, or wait for the table to judge."""
        if self.speaker is not None:
            return self
        contested = any(len(self._find_rivals(cell)) > 1 for cell in range(len(self.tableau)))
        if contested and self._game.tiebreakers_by_name[self.tiebreaker].is_judged:
            return replace(self, phase="judge")
        return self._end_round(None)

    def _find_rivals(self, cell: int) -> dict[int, str]:
        """Return the words of the players with a valid claim on the cell."""
        return {claim.player: claim.word or "" for claim in self.claims if claim.valid and cell in claim.line}

    def _find_taker(self, cell: int, marks: Sequence[float] | None) -> int | None:
        """Return who wins the cell's tile: nobody if it is unclaimed, or the best words are level."""
        rivals = self._find_rivals(cell)
        if len(rivals) <= 1:
            return next(iter(rivals), None)
        if marks is None:
            best = self._game.tiebreakers_by_name[self.tiebreaker].pick_best(rivals.values())
            leaders = [player for player, word in rivals.items() if word in best]
        else:
            leaders = [player for player in rivals if marks[player] == max(marks[other] for other in rivals)]
        return leaders[0] if len(leaders) == 1 else None

    def _end_round(self, marks: Sequence[float] | None) -> "TidbitState":
        """Hand out the won tiles, refill the tableau, and turn up the next theme and tiebreaker."""
        takers = tuple(self._find_taker(cell, marks) for cell in range(len(self.tableau)))
        won, tableau, pile = list(self.won), list(self.tableau), iter(self.pile)
        is_last = self.round == self.rounds
        for cell, taker in enumerate(takers):
            if taker is not None:
                won[taker] += (tableau[cell],)
                tableau[cell] = "" if is_last else next(pile)
        return replace(
            self,
            tableau=tuple(tableau),
            pile=tuple(pile),
            themes=self.themes[1:] + self.themes[:1],
            tiebreakers=self.tiebreakers[1:] + self.tiebreakers[:1],
            won=tuple(won),
            round=self.round if is_last else self.round + 1,
            phase="over" if is_last else "place",
            claims=(),
            history=(*self.history, takers),
        )


def _split_tile(text: str) -> Tile:
    return tuple(text.split("/"))


def start_game(game: Tidbit, players: int, seed: int, rounds: int) -> TidbitState:
    """Shuffle the three decks, and deal the first tableau."""
    if len(game.deck) < count_tiles_needed(game.cells, rounds, players):
        raise UsageError(f"There are too few tiles for {rounds} rounds with {players} players.")
    game.require_words()
    rng = random.Random(f"tidbit {seed}")

    def shuffle(names: list[str]) -> tuple[str, ...]:
        rng.shuffle(names)
        return tuple(names)

    tiles = shuffle([format_tile(tile) for tile in game.deck])
    themes = shuffle([theme.name for theme in game.themes_with_words for _ in range(theme.count)])
    tiebreakers = shuffle([each.name for each in game.tiebreakers for _ in range(each.count)])
    tableau, pile = tiles[: game.cells], tiles[game.cells :]
    return TidbitState(game, rounds, tableau, pile, themes, tiebreakers, won=((),) * players)


class TidbitBots:
    """Plays one whole game at each call, and tallies what happens in each of its rounds."""

    def __init__(self, game: Tidbit, rounds: int) -> None:
        self.game, self.rounds = game, rounds
        self._scores: dict[tuple[str, str], list[Score]] = {}  # of a theme's words under a tiebreaker, sorted

    def __call__(self, skills: Sequence[Skill], seed: int, tally: Tally) -> TidbitState:
        """Play one game to its end, and tally what happens."""
        state = start_game(self.game, len(skills), seed, self.rounds)
        rng = random.Random(f"bots {seed}")
        while state.phase != "over":
            before = state
            state, claims = self._play_round(state, skills, rng)
            self._tally_round(tally, before, claims, state.history[-1])
        return state

    def _play_round(
        self, state: TidbitState, skills: Sequence[Skill], rng: random.Random
    ) -> tuple[TidbitState, list[Claim]]:
        """Each bot thinks of some words, and they place in the order in which they were ready."""
        lines = self.game.themes_by_name[state.theme].find_lines(list(map(_split_tile, state.tableau)))
        words = sorted({word for line in lines for word in line.words})
        turns = []
        for player, skill in enumerate(skills):
            recall = skill.vocabulary * (1 - (1 - _RECALL) ** skill.speed)
            thought_of = {word for word in words if rng.random() < recall}
            options = [(line.cells, word) for line in lines for word in line.words if word in thought_of]
            rng.shuffle(options)
            delay = rng.expovariate(skill.speed * (len(options) + 0.1))
            turns.append((delay, player, options))
        claims: list[Claim] = []
        for _, player, options in sorted(turns):
            line, word = max(options, key=lambda each: self._estimate_tiles(state, *each), default=((), ""))
            claims.append(Claim(player, line, word))
            state = state.place(player, line) if line else state.pass_turn(player)
        for claim in reversed(claims):
            if claim.line:
                state = state.say(claim.player, claim.word or "")
        if state.phase == "judge":
            state = state.judge([rng.random() for _ in skills])
        return state, claims

    def _estimate_tiles(self, state: TidbitState, line: Sequence[int], word: str) -> float:
        """Return the tiles that a claim should win, from the tokens down and a guess at those to come."""
        strength = self._rate_word(state, word)
        to_come = len(state.won) - len(state.claims) - 1
        rivals = (sum(cell in claim.line for claim in state.claims) + to_come / 3 for cell in line)
        return float(sum(strength**count for count in rivals))

    def _rate_word(self, state: TidbitState, word: str) -> float:
        """Return the share of the theme's words that lose to this one."""
        tiebreaker = self.game.tiebreakers_by_name[state.tiebreaker]
        if tiebreaker.is_judged:
            return 0.5
        key = (state.theme, state.tiebreaker)
        if key not in self._scores:
            self._scores[key] = sorted(map(tiebreaker.score, self.game.themes_by_name[state.theme].words))
        scores, score = self._scores[key], tiebreaker.score(word)
        if tiebreaker.prefers_highest:
            return bisect_left(scores, score) / len(scores)
        return (len(scores) - bisect_right(scores, score)) / len(scores)

    def _tally_round(
        self, tally: Tally, state: TidbitState, claims: list[Claim], takers: tuple[int | None, ...]
    ) -> None:
        """Count the measures of the round that began at `state`."""
        tiebreaker = self.game.tiebreakers_by_name[state.tiebreaker]
        tally("scoreless_rounds", all(taker is None for taker in takers))
        for claim in claims:
            tally("passes", not claim.line)
            tally("passes", not claim.line, "themes", state.theme)
            tally("tiles_won", takers.count(claim.player), "themes", state.theme)
        for cell, taker in enumerate(takers):
            tally("taken", taker is not None, "tiles", state.tableau[cell])
            if words := [claim.word or "" for claim in claims if cell in claim.line]:
                tally("contested", len(words) > 1)
            if len(words) > 1 and not tiebreaker.is_judged:  # a lottery shows nothing of how a table judges
                same_word = taker is None and len(tiebreaker.pick_best(words)) == 1
                for measure, value in (("stays", taker is None), ("same_word", same_word)):
                    tally(measure, value)
                    tally(measure, value, "tiebreakers", state.tiebreaker)
