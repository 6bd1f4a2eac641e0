"""The rules of Tidbit as a state machine. A move returns a new state, or raises IllegalMove."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from deckwright.core import limits
from deckwright.core.errors import IllegalMove, UsageError
from deckwright.core.wording import quoted
from deckwright.games.tidbit.matching import Tile, most_tiles, placement
from deckwright.games.tidbit.model import Tidbit, require_words, tiles_needed
from deckwright.rules.options import winners


class Claim(NamedTuple):
    player: int
    line: tuple[int, ...]  # empty for a pass
    word: str | None = None  # None until it is said
    valid: bool = False


@dataclass(frozen=True, slots=True)
class TidbitState:
    """Players and cells are counted from 0, cells by rows. A tile is its text, such as "B/G"."""

    _game: Tidbit = field(repr=False, compare=False)
    rounds: int
    tableau: tuple[str, ...]  # after the last round, a won tile leaves ""
    pile: tuple[str, ...]
    themes: tuple[str, ...]  # from the top: the first is in play
    tiebreakers: tuple[str, ...]
    won: tuple[tuple[str, ...], ...]
    round: int = 1
    phase: Literal["place", "say", "judge", "over"] = "place"
    claims: tuple[Claim, ...] = ()  # in the order of placing
    history: tuple[tuple[int | None, ...], ...] = ()  # for each finished round, who took each cell
    final_counts: tuple[tuple[int, int], ...] = ()  # player, and the won tiles that their final word uses

    @property
    def theme(self) -> str:
        return self.themes[0]

    @property
    def tiebreaker(self) -> str:
        return self.tiebreakers[0]

    @property
    def speaker(self) -> int | None:
        """Who says their word next: of those still silent, whoever placed last."""
        silent = [claim.player for claim in self.claims if claim.line and claim.word is None]
        return silent[-1] if silent and self.phase == "say" else None

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(len, self.won))

    @property
    def winners(self) -> tuple[int, ...]:
        return winners(self.totals) if self.phase == "over" else ()

    @property
    def honoured(self) -> tuple[int, ...]:
        """Who leads the final round. It never changes the `winners`."""
        most = max((count for _, count in self.final_counts), default=0)
        return tuple(sorted(player for player, count in self.final_counts if count == most > 0))

    def place(self, player: int, line: Sequence[int]) -> "TidbitState":
        """Put tokens on three neighbouring cells of a row, column or diagonal."""
        if tuple(sorted(line)) not in self._game.lines:
            raise IllegalMove(f"{list(line)} is not three cells in a row, a column or a diagonal.")
        return self._claim(player, tuple(sorted(line)))

    def pass_turn(self, player: int) -> "TidbitState":
        return self._claim(player, ())

    def say(self, player: int, word: str) -> "TidbitState":
        """Any word may be said. One that is off the theme, or that the tiles don't build, claims nothing."""
        self._require("say", player)
        if player != self.speaker:
            raise IllegalMove(f"Player {self.speaker} speaks next.")
        game, claims = self._game, list(self.claims)
        place = next(n for n, claim in enumerate(claims) if claim.player == player)
        word, tiles = game.folding.fold(word), [_tile(self.tableau[cell]) for cell in claims[place].line]
        valid = (
            word in game.theme_named[self.theme].spelling and placement(tiles, word, game.match) is not None
        )
        claims[place] = claims[place]._replace(word=word, valid=valid)
        return replace(self, claims=tuple(claims))._go_on()

    def judge(self, marks: Sequence[float]) -> "TidbitState":
        """Under a judged tiebreaker, the table's mark for each player's word. Higher wins; equal is level."""
        self._require("judge", 0)
        if len(marks) != len(self.won):
            raise IllegalMove("Give one mark for each player.")
        return self._settle(marks)

    def final_word(self, player: int, word: str) -> "TidbitState":
        """The optional final round: any dictionary word, counted by the player's own won tiles in it."""
        self._require("over", player)
        if any(player == other for other, _ in self.final_counts):
            raise IllegalMove("The player has given a final word.")
        word = self._game.folding.fold(word)
        known = len(word) <= limits.WORD_LENGTH and word in self._game.dictionary
        count = most_tiles([_tile(text) for text in self.won[player]], word) if known else 0
        return replace(self, final_counts=(*self.final_counts, (player, count)))

    def _require(self, phase: str, player: int) -> None:
        if self.phase != phase:
            raise IllegalMove(f"That belongs to the {phase} phase, and the phase is {quoted(self.phase)}.")
        if player not in range(len(self.won)):
            raise IllegalMove(f"There is no player {player}.")

    def _claim(self, player: int, line: tuple[int, ...]) -> "TidbitState":
        self._require("place", player)
        if any(claim.player == player for claim in self.claims):
            raise IllegalMove("The player has already placed or passed.")
        state = replace(self, claims=(*self.claims, Claim(player, line)))
        return replace(state, phase="say")._go_on() if len(state.claims) == len(self.won) else state

    def _go_on(self) -> "TidbitState":
        if self.speaker is not None:
            return self
        contested = any(len(self._rivals(cell)) > 1 for cell in range(len(self.tableau)))
        if contested and self._game.tiebreaker_named[self.tiebreaker].judged:
            return replace(self, phase="judge")
        return self._settle(None)

    def _rivals(self, cell: int) -> dict[int, str]:
        return {claim.player: claim.word or "" for claim in self.claims if claim.valid and cell in claim.line}

    def _taker(self, cell: int, marks: Sequence[float] | None) -> int | None:
        rivals = self._rivals(cell)
        if len(rivals) <= 1:
            return next(iter(rivals), None)
        if marks is None:
            best = self._game.tiebreaker_named[self.tiebreaker].best(rivals.values())
            leaders = [player for player, word in rivals.items() if word in best]
        else:
            leaders = [player for player in rivals if marks[player] == max(marks[other] for other in rivals)]
        return leaders[0] if len(leaders) == 1 else None

    def _settle(self, marks: Sequence[float] | None) -> "TidbitState":
        takers = tuple(self._taker(cell, marks) for cell in range(len(self.tableau)))
        won, tableau, drawn, last = list(self.won), list(self.tableau), 0, self.round == self.rounds
        for cell, taker in enumerate(takers):
            if taker is not None:
                won[taker] += (tableau[cell],)
                tableau[cell] = "" if last else self.pile[drawn]
                drawn += not last
        return replace(
            self,
            tableau=tuple(tableau),
            pile=self.pile[drawn:],
            themes=self.themes[1:] + self.themes[:1],
            tiebreakers=self.tiebreakers[1:] + self.tiebreakers[:1],
            won=tuple(won),
            round=self.round + (not last),
            phase="over" if last else "place",
            claims=(),
            history=(*self.history, takers),
        )


def _tile(text: str) -> Tile:
    return tuple(text.split("/"))


def start(game: Tidbit, players: int, seed: int, rounds: int) -> TidbitState:
    if len(game.deck) < tiles_needed(game.cells, rounds, players):
        raise UsageError(f"There are too few tiles for {rounds} rounds with {players} players.")
    require_words(game)
    chance = random.Random(f"tidbit {seed}")

    def shuffled(names: list[str]) -> tuple[str, ...]:
        chance.shuffle(names)
        return tuple(names)

    tiles = shuffled(["/".join(tile) for tile in game.deck])
    themes = shuffled([theme.name for theme in game.with_words for _ in range(theme.count)])
    tiebreakers = shuffled([each.name for each in game.tiebreakers for _ in range(each.count)])
    return TidbitState(
        game, rounds, tiles[: game.cells], tiles[game.cells :], themes, tiebreakers, ((),) * players
    )
