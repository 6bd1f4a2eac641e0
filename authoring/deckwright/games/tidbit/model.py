"""A Tidbit game's tiles, themes and settings, and how they are built from its files."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isqrt
from pathlib import Path
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import NothingToPlay
from deckwright.core.findings import Change, Edit, Finding, error, warning
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import counted, listed, quoted
from deckwright.games.tidbit import matching
from deckwright.games.tidbit.limits import TILE_KINDS
from deckwright.games.tidbit.matching import WILD, Cells, Match, SolvedLine, Tile, format_tile
from deckwright.games.tidbit.tiebreakers import LetterRules, Tiebreaker, read_tiebreaker
from deckwright.rules.common import read_setup, report_repeats
from deckwright.rules.interface import Content
from deckwright.rules.playing import Setup
from deckwright.rules.word_games import check_language_is_named, read_game_language, read_word_source
from deckwright.words.folding import Folding, read_piece_letters
from deckwright.words.language import Language
from deckwright.words.lexicon import Lexicon
from deckwright.words.plurals import find_singular, make_plurals, make_singulars, make_true_plurals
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
    words: tuple[str, ...]  # that the figures count: folded, sorted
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
            self._words_by_tile[tile] = matching.select_words(tile, self.words)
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
    plurals: bool  # whether they count at the table; the figures count them only if game.yaml says so
    lower_case: bool
    tiles: tuple[TileEntry, ...]
    themes: tuple[Theme, ...]
    theme_records: Seq  # as in their file, with those whose count is 0
    tiebreakers: tuple[Tiebreaker, ...]
    folding: Folding
    source: WordSource
    accepted: frozenset[str]  # the codes of the warnings that game.yaml accepts
    read_shipped: Callable[[Path], Any]  # for the ready themes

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
        """The dictionary words that count in the final round, which alone needs them."""
        return self.source.dictionary.build_lexicon()

    def find_listed_form(self, theme: Theme, word: str) -> str | None:
        """Return the theme's word that a player's folded word is, or is the singular or plural of."""
        if word in theme.spelling:
            return word
        if word in self.source.banned:
            return None
        language, fold = self.folding.language, self.folding.fold
        for known, typed in theme.spelling.items():
            forms = make_true_plurals(typed, language) if self.plurals else []
            if word in map(fold, [*forms, find_singular(typed, language) or typed]):
                return known
        return None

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
    plurals, match = settings.get("plurals"), content.setting("match")
    if plurals and not (language.is_english or language.plurals):
        plurals = None
        cause = f"plurals can't be made for {language}"
        message = f"{cause}, so the leaflet allows them but the figures leave them out"
        remedy = "List them in the themes."
        findings.append(warning("unused-setting", settings.where_key("plurals"), message, remedy))
    themes = [_read_theme(record, source, match, plurals, findings) for record in entries["themes"]]
    spelling = {word: typed for theme in reversed(themes) for word, typed in theme.spelling.items()}
    findings += check_language_is_named(content, list(spelling.values()), "the themes' words")
    vowels = "".join(dict.fromkeys(folding.fold(settings.get("vowels", language.vowels))))
    letters = LetterRules(vowels, folding, spelling)
    tiebreakers = [read_tiebreaker(record, letters, findings) for record in entries["tiebreakers"]]
    return Tidbit(
        setup=setup,
        thresholds=content.setting("thresholds"),
        at=settings.at,
        side=content.setting("tableau"),
        match=match,
        plurals=settings.get("plurals", True),
        lower_case=content.setting("letter_case") == "lower",
        tiles=tiles,
        themes=tuple(theme for theme in themes if theme.count),
        theme_records=entries["themes"],
        tiebreakers=tuple(tiebreaker for tiebreaker in tiebreakers if tiebreaker.count),
        folding=folding,
        source=source,
        accepted=frozenset(settings.get("accept", ())),
        read_shipped=content.read_shipped,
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
    record: Map, source: WordSource, match: Match, plurals: bool | None, findings: list[Finding]
) -> Theme:
    """Read one theme. `plurals` is None if game.yaml leaves it out."""
    folding, banned = source.folding, source.banned
    spelling: dict[str, str] = {}
    words = record.get("words") or Seq(record.at)
    usable = _replace_plurals(record, folding.language, findings) if plurals is False and words else words
    for typed, at in zip(usable, words.places, strict=True):
        word = folding.fold(typed)
        if not any(map(str.isalpha, word)) or any(sign in word for sign in ",;"):
            remedy = "Give one word or phrase for each entry: [ant, polar bear]."
            findings.append(error("not-a-word", at, f"{quoted(typed)} is not a word", remedy, record.at))
            if len(findings) > limits.FINDINGS_PER_FILE:  # no more are shown
                break
        elif word not in banned:
            spelling.setdefault(word, typed)
    own = frozenset(spelling)
    if plurals:
        for plural in [each for typed in spelling.values() for each in make_plurals(typed, folding.language)]:
            if (word := folding.fold(plural)) not in banned:
                spelling.setdefault(word, plural)
    count = record.get("count", 1)
    return Theme(record["name"], tuple(sorted(spelling)), spelling, own, match, count, record)


def _replace_plurals(record: Map, language: Language, findings: list[Finding]) -> list[str]:
    """Return a theme's words with each plural as its singular, for a game whose leaflet bans plurals."""
    words = record["words"]
    singulars = make_singulars(words, language)
    if plurals := [n for n, word in enumerate(words) if word != singulars[n]]:
        names = listed((quoted(words[n]) for n in plurals), most=4)
        message = f"{quoted(record['name'])} lists {names}, but this game bans plurals"
        remedy = "Write the singulars, which the figures count; or remove `plurals: false` from game.yaml."
        edit = Edit("write the singulars", (Change(record.at, ("words",), list(dict.fromkeys(singulars))),))
        finding = warning("listed-plural", words.places[plurals[0]], message, remedy, record.at)
        findings.append(replace(finding, edits=(edit,)))
    return singulars
