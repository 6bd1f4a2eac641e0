"""A Tidbit game's tiles, themes and settings, and how they are built from its files."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import isqrt

from deckwright.core import limits
from deckwright.core.errors import NothingToPlay
from deckwright.core.findings import Finding, error, warning
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import counted, quoted
from deckwright.games.tidbit import matching
from deckwright.games.tidbit.limits import TILE_KINDS
from deckwright.games.tidbit.matching import WILD, Cells, Match, SolvedLine, Tile, format_tile
from deckwright.games.tidbit.tiebreakers import LetterRules, Tiebreaker, read_tiebreaker
from deckwright.rules.common import read_setup, report_repeats
from deckwright.rules.interface import Content
from deckwright.rules.playing import Setup
from deckwright.rules.word_games import read_game_language, read_word_source
from deckwright.words.folding import Folding, read_piece_letters
from deckwright.words.language import Language
from deckwright.words.lexicon import Lexicon
from deckwright.words.plurals import make_plurals
from deckwright.words.source import WordSource


@dataclass(frozen=True, eq=False)
class TileEntry:
    """One entry of the tiles' file: a tile, and how many copies there are."""

    choices: Tile
    count: int
    record: Map

    @property
    def text(self) -> str:
        """The tile as it is typed, such as "B/G"."""
        return format_tile(self.choices)


@dataclass(frozen=True, eq=False)
class Theme:
    """A card that names a subject, with the words that are known to be on it."""

    name: str
    words: tuple[str, ...]  # all that count: folded, sorted
    spelling: Mapping[str, str]  # each as typed
    listed: frozenset[str]  # the words without the plurals that were made for them
    match: Match
    count: int
    record: Map
    _words_by_tile: dict[Tile, set[str]] = field(default_factory=dict, init=False, repr=False)

    @property
    def is_unproved(self) -> bool:
        """Whether the designer has listed no words for it yet."""
        return not self.record.get("words")

    def find_lines(self, tableau: Sequence[Tile]) -> list[SolvedLine]:
        """Return the lines of a tableau that build one of its words."""
        for tile in set(tableau).difference(self._words_by_tile):
            self._words_by_tile[tile] = {word for word in self.words if matching.is_in_word(tile, word)}
        lines = []
        for cells in matching.list_lines(isqrt(len(tableau))):
            tiles = [tableau[cell] for cell in cells]
            first, middle, last = (self._words_by_tile[tile] for tile in tiles)
            candidates = first & middle & last
            if words := sorted(word for word in candidates if matching.place_tiles(tiles, word, self.match)):
                lines.append(SolvedLine(cells, words))
        return lines


@dataclass(frozen=True, eq=False)
class Tidbit:
    """A whole game. Cards with a count of 0 are left out."""

    setup: Setup
    thresholds: Mapping[str, float]
    at: Location  # of game.yaml
    side: int  # of the tableau
    match: Match
    plurals: bool
    lower_case: bool
    tiles: tuple[TileEntry, ...]
    themes: tuple[Theme, ...]
    tiebreakers: tuple[Tiebreaker, ...]
    folding: Folding
    source: WordSource

    @property
    def cells(self) -> int:
        """The number of tiles in a tableau."""
        return self.side**2

    @property
    def lines(self) -> tuple[Cells, ...]:
        """The tableau's lines."""
        return matching.list_lines(self.side)

    @cached_property
    def deck(self) -> tuple[Tile, ...]:
        """Every copy of every tile."""
        return tuple(tile.choices for tile in self.tiles for _ in range(tile.count))

    @cached_property
    def themes_with_words(self) -> tuple[Theme, ...]:
        """The themes that can be measured, and played by the engine."""
        return tuple(theme for theme in self.themes if not theme.is_unproved)

    @cached_property
    def themes_by_name(self) -> dict[str, Theme]:
        """The themes, by their names as typed."""
        return {theme.name: theme for theme in self.themes}

    @cached_property
    def tiebreakers_by_name(self) -> dict[str, Tiebreaker]:
        """The tiebreakers, by their names as typed."""
        return {tiebreaker.name: tiebreaker for tiebreaker in self.tiebreakers}

    @cached_property
    def dictionary(self) -> Lexicon:
        """The words that count in the final round, which alone needs them."""
        return self.source.build_lexicon(*(word for theme in self.themes for word in theme.words))

    def count_letters(self) -> Counter[str]:
        """Count the letters of all the themes' words."""
        return Counter(filter(str.isalpha, "".join(word for theme in self.themes for word in theme.words)))

    def require_words(self) -> None:
        """Raise NothingToPlay unless some theme has words."""
        if not self.themes_with_words:
            raise NothingToPlay("No theme has words yet, and the engine knows only those that a theme lists.")


def parse_tile(text: str, language: Language) -> Tile | None:
    """Return the tile that the text gives, or None if it is no tile."""
    typed = read_piece_letters(text, language).split("/")
    choices = tuple(dict.fromkeys("".join(choice.split()) for choice in typed))
    return choices if choices == (WILD,) or all(choice.isalpha() for choice in choices) else None


def count_tiles_needed(cells: int, rounds: int, players: int) -> int:
    """Count the tableau, and a refill after every round but the last if each player takes three tiles."""
    return cells + (rounds - 1) * min(cells, 3 * players)


def normalise_name(name: str) -> str:
    """Return a card's name as it is compared: without regard to case or spacing."""
    return " ".join(name.casefold().split())


def build_game(content: Content, findings: list[Finding]) -> Tidbit:
    """Build the game from its files, and report what is wrong with them."""
    settings, entries = content.settings, content.entries
    setup = read_setup(content, findings)
    language = read_game_language(content)
    before = len(findings)
    tiles = _read_tiles(entries["tiles"], language, findings)
    if len(findings) == before:
        _check_enough_tiles(content, setup, sum(tile.count for tile in tiles), findings)
    _check_named_cards(content, findings)
    folding = Folding("".join(tile.text for tile in tiles), language)
    source = read_word_source(content, folding, findings)
    if "familiar" in (words := settings.section("words")):
        message = '"familiar" does nothing under rules: tidbit, whose figures come from the themes'
        findings.append(warning("unused-setting", words.where_key("familiar"), message, "Remove it."))
    plurals, match = content.setting("plurals"), content.setting("match")
    if plurals and not (language.is_english or language.plurals):
        plurals = False
        cause = f"plurals can't be made for {language}"
        message = f"{cause}, so the leaflet allows them but the figures leave them out"
        remedy = "List them in the themes."
        findings.append(warning("unused-setting", settings.where_key("plurals"), message, remedy))
    themes = [_read_theme(record, source, match, plurals, findings) for record in entries["themes"]]
    spelling = {word: typed for theme in reversed(themes) for word, typed in theme.spelling.items()}
    vowels = "".join(dict.fromkeys(folding.fold(settings.get("vowels", language.vowels))))
    letters = LetterRules(vowels, folding, spelling)
    tiebreakers = [read_tiebreaker(record, letters, findings) for record in entries["tiebreakers"]]
    return Tidbit(
        setup=setup,
        thresholds=content.setting("thresholds"),
        at=settings.at,
        side=content.setting("tableau"),
        match=match,
        plurals=content.setting("plurals"),
        lower_case=content.setting("letter_case") == "lower",
        tiles=tiles,
        themes=tuple(theme for theme in themes if theme.count),
        tiebreakers=tuple(tiebreaker for tiebreaker in tiebreakers if tiebreaker.count),
        folding=folding,
        source=source,
    )


def _read_tiles(records: Seq, language: Language, findings: list[Finding]) -> tuple[TileEntry, ...]:
    tiles = []
    for record in records:
        if (choices := parse_tile(record["text"], language)) is None:
            message = f"{quoted(record['text'])} is not a tile"
            remedy = "Write a letter (A), a group (CH), a choice of those (B/G), or ? for any letter."
            findings.append(error("bad-tile", record.where("text"), message, remedy, record.at))
        elif count := record.get("count", 1):
            tiles.append(TileEntry(choices, count, record))
    if len({tile.choices for tile in tiles}) > TILE_KINDS:
        message = f"there are over {TILE_KINDS} kinds of tile"
        findings.append(error("limit", records.at, message, "Use fewer."))
    return tuple(tiles)


def _check_enough_tiles(content: Content, setup: Setup, tiles: int, findings: list[Finding]) -> None:
    needed = count_tiles_needed(content.setting("tableau") ** 2, setup.rounds, setup.most)
    if tiles < needed and content.damaged.isdisjoint({"tiles", "players", "rounds", "tableau"}):
        rounds = counted(setup.rounds, "round")
        message = f"there are {tiles} tiles, but {rounds} with {setup.most} players can take {needed}"
        remedy = "Add tiles, or lower rounds, tableau or players.max in game.yaml."
        findings.append(error("deck-too-small", content.entries["tiles"].at, message, remedy))


def _check_named_cards(content: Content, findings: list[Finding]) -> None:
    """Report themes or tiebreakers that share a name, or of which there are none."""
    for deck, code, noun in (("themes", "duplicate-theme", "theme"), ("tiebreakers", "duplicate-id", "name")):
        records = content.entries[deck]
        names = [(normalise_name(r["name"]), r["name"], r.where("name"), r.at) for r in records]
        report_repeats(code, noun, names, findings)
        if deck not in content.damaged and not any(record.get("count", 1) for record in records):
            remedy = "Give one a count above 0."
            findings.append(error("deck-too-small", records.at, f"there are no {deck}", remedy))


def _read_theme(
    record: Map, source: WordSource, match: Match, plurals: bool, findings: list[Finding]
) -> Theme:
    folding, banned = source.folding, source.banned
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
    if plurals:
        for plural in [each for typed in spelling.values() for each in make_plurals(typed, folding.language)]:
            if (word := folding.fold(plural)) not in banned:
                spelling.setdefault(word, plural)
    count = record.get("count", 1)
    return Theme(record["name"], tuple(sorted(spelling)), spelling, listed, match, count, record)
