"""A Tidbit game, built from its files."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cached_property

from deckwright.core import limits
from deckwright.core.errors import NothingToPlay
from deckwright.core.findings import Finding, error, warning
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import counted, quoted
from deckwright.games.tidbit.limits import TILE_KINDS
from deckwright.games.tidbit.matching import WILD, Match, Tile, lines_of
from deckwright.games.tidbit.measures import Letters
from deckwright.games.tidbit.tiebreakers import Tiebreaker, read_tiebreaker
from deckwright.rules.interface import Content
from deckwright.rules.options import read_setup, report_repeats
from deckwright.rules.playing import Setup
from deckwright.rules.word_games import game_language, word_source
from deckwright.words.folding import Folding, piece_letters
from deckwright.words.language import Language
from deckwright.words.lexicon import Lexicon
from deckwright.words.plurals import plurals_of
from deckwright.words.source import WordSource


@dataclass(frozen=True, eq=False)
class TileCard:
    choices: Tile
    count: int
    record: Map

    @property
    def text(self) -> str:
        return "/".join(self.choices)


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    words: tuple[str, ...]  # all that count: folded, sorted
    spelling: Mapping[str, str]  # each as typed
    listed: frozenset[str]  # the words without the plurals that were made for them
    count: int
    record: Map

    @property
    def unproved(self) -> bool:
        return not self.record.get("words")


@dataclass(frozen=True, eq=False)
class Tidbit:
    """Cards with a count of 0 are left out."""

    setup: Setup
    thresholds: Mapping[str, float]
    at: Location  # of game.yaml
    side: int  # of the tableau
    match: Match
    plurals: bool
    lower_case: bool
    tiles: tuple[TileCard, ...]
    themes: tuple[Theme, ...]
    tiebreakers: tuple[Tiebreaker, ...]
    folding: Folding
    source: WordSource

    @property
    def cells(self) -> int:
        return self.side**2

    @property
    def lines(self) -> tuple[tuple[int, int, int], ...]:
        return lines_of(self.side)

    @cached_property
    def deck(self) -> tuple[Tile, ...]:
        return tuple(tile.choices for tile in self.tiles for _ in range(tile.count))

    @cached_property
    def with_words(self) -> tuple[Theme, ...]:
        """The themes that can be measured, and played by the engine."""
        return tuple(theme for theme in self.themes if not theme.unproved)

    @cached_property
    def theme_named(self) -> dict[str, Theme]:
        return {theme.name: theme for theme in self.themes}

    @cached_property
    def tiebreaker_named(self) -> dict[str, Tiebreaker]:
        return {tiebreaker.name: tiebreaker for tiebreaker in self.tiebreakers}

    @cached_property
    def dictionary(self) -> Lexicon:
        """Only the final round needs it."""
        return self.source.lexicon(*(word for theme in self.themes for word in theme.words))


def read_tile(text: str, language: Language) -> Tile | None:
    choices = tuple(dict.fromkeys("".join(each.split()) for each in piece_letters(text, language).split("/")))
    return choices if choices == (WILD,) or all(choice.isalpha() for choice in choices) else None


def tiles_needed(cells: int, rounds: int, players: int) -> int:
    """The tableau, and a refill after every round but the last in which each player takes three tiles."""
    return cells + (rounds - 1) * min(cells, 3 * players)


def require_words(game: Tidbit) -> None:
    if not game.with_words:
        raise NothingToPlay("No theme has words yet, and the engine knows only those that a theme lists.")


def comparable(name: str) -> str:
    return " ".join(name.casefold().split())


def build(content: Content, findings: list[Finding]) -> Tidbit:
    settings, entries = content.settings, content.entries
    setup = read_setup(content, findings)
    before = len(findings)
    language, side = game_language(content), content.setting("tableau")
    tiles = _read_tiles(entries["tiles"], language, findings)
    size, needed = sum(tile.count for tile in tiles), tiles_needed(side**2, setup.rounds, setup.most)
    if (
        size < needed
        and len(findings) == before
        and content.damaged.isdisjoint({"tiles", "players", "rounds", "tableau"})
    ):
        message = (
            f"there are {size} tiles, but {counted(setup.rounds, 'round')} with "
            f"{setup.most} players can take {needed}"
        )
        remedy = "Add tiles, or lower rounds, tableau or players.max in game.yaml."
        findings.append(error("deck-too-small", entries["tiles"].at, message, remedy))
    for deck, code, what in (("themes", "duplicate-theme", "theme"), ("tiebreakers", "duplicate-id", "name")):
        names = [(comparable(r["name"]), r["name"], r.where("name"), r.at) for r in entries[deck]]
        report_repeats(code, what, names, findings)
        if deck not in content.damaged and not any(record.get("count", 1) for record in entries[deck]):
            findings.append(
                error("deck-too-small", entries[deck].at, f"there are no {deck}", "Give one a count above 0.")
            )
    folding = Folding("".join(tile.text for tile in tiles), language)
    source = word_source(content, folding, findings)
    if "familiar" in (words := settings.section("words")):
        message = '"familiar" does nothing under rules: tidbit, whose figures come from the themes'
        findings.append(warning("unused-setting", words.where_key("familiar"), message, "Remove it."))
    plurals = content.setting("plurals") and _knows_plurals(settings, language, findings)
    themes = [_read_theme(record, folding, source.banned, plurals, findings) for record in entries["themes"]]
    spelling = {word: typed for theme in reversed(themes) for word, typed in theme.spelling.items()}
    letters = Letters(_vowels(settings.get("vowels", language.vowels), folding), folding, spelling)
    tiebreakers = [read_tiebreaker(record, letters, findings) for record in entries["tiebreakers"]]
    return Tidbit(
        setup,
        content.setting("thresholds"),
        settings.at,
        side,
        content.setting("match"),
        content.setting("plurals"),
        content.setting("letter_case") == "lower",
        tiles,
        tuple(theme for theme in themes if theme.count),
        tuple(tiebreaker for tiebreaker in tiebreakers if tiebreaker.count),
        folding,
        source,
    )


def _vowels(typed: str, folding: Folding) -> str:
    return "".join(dict.fromkeys(folding.fold(typed)))


def _knows_plurals(settings: Map, language: Language, findings: list[Finding]) -> bool:
    if language.english or language.plurals:
        return True
    message = (
        f"plurals can't be made for {language}, so the leaflet allows them but the figures leave them out"
    )
    findings.append(
        warning("unused-setting", settings.where_key("plurals"), message, "List them in the themes.")
    )
    return False


def _read_tiles(records: Seq, language: Language, findings: list[Finding]) -> tuple[TileCard, ...]:
    tiles = []
    for record in records:
        if (choices := read_tile(record["text"], language)) is None:
            remedy = "Write a letter (A), a group (CH), a choice of those (B/G), or ? for any letter."
            findings.append(
                error(
                    "bad-tile",
                    record.where("text"),
                    f"{quoted(record['text'])} is not a tile",
                    remedy,
                    record.at,
                )
            )
        elif count := record.get("count", 1):
            tiles.append(TileCard(choices, count, record))
    if len({tile.choices for tile in tiles}) > TILE_KINDS:
        findings.append(
            error("limit", records.at, f"there are over {TILE_KINDS} kinds of tile", "Use fewer.")
        )
    return tuple(tiles)


def _read_theme(
    record: Map, folding: Folding, banned: Container[str], plurals: bool, findings: list[Finding]
) -> Theme:
    spelling: dict[str, str] = {}
    words = record.get("words") or Seq(record.at)
    for typed, at in zip(words, words.places, strict=True):
        word = folding.fold(typed)
        if not any(map(str.isalpha, word)) or any(sign in word for sign in ",;"):
            remedy = "Give one word or phrase for each entry: [ant, polar bear]."
            findings.append(error("not-a-word", at, f"{quoted(typed)} is not a word", remedy, record.at))
            if len(findings) > limits.FINDINGS_PER_FILE:  # no more are shown
                break
        elif word not in banned:
            spelling.setdefault(word, typed)
    listed = frozenset(spelling)
    for typed in (
        [plural for word in spelling.values() for plural in plurals_of(word, folding.language)]
        if plurals
        else ()
    ):
        if (word := folding.fold(typed)) not in banned:
            spelling.setdefault(word, typed)
    return Theme(record["name"], tuple(sorted(spelling)), spelling, listed, record.get("count", 1), record)
