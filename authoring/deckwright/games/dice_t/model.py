"""A Dice-T game, and how it is built from the entries of its files."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from deckwright.core.errors import Mistake, collect_errors
from deckwright.core.findings import Finding, doubt, error
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import counted, listed, quoted
from deckwright.games.dice_t import limits
from deckwright.games.dice_t.grid import WILD, Grid, Groups, read_grid
from deckwright.games.dice_t.words import WordIndex
from deckwright.rules.common import read_setup, report_repeats
from deckwright.rules.interface import Content
from deckwright.rules.playing import Setup
from deckwright.rules.word_games import check_word_source, read_game_language, read_word_source
from deckwright.words.folding import Folding, read_piece_letters
from deckwright.words.language import Language
from deckwright.words.source import WordSource

_CUBE = 6
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)  # a run of any other number of letters is taken for a slip
_REQUIRED_KEY = {"bonus": "points", "lose": "points", "custom": "name"}
_KINDS_WITH_KEY = {
    "grid": ["crossword"],
    "points": ["crossword", "bonus", "lose"],
    **{key: ["custom"] for key in ("name", "text", "icon")},
}


@dataclass(frozen=True, eq=False)
class Card:
    """One entry of the deck: a crossword, or a special card, which has no grid."""

    id: str
    kind: Literal["crossword", "bonus", "lose", "swap", "reroll", "custom"]
    points: int
    grid: Grid | None  # with its letters folded
    printed: Grid | None  # as typed
    count: int
    record: Map

    @property
    def at(self) -> Location:
        """The place of its entry."""
        return self.record.at

    @property
    def set(self) -> str:
        """The name of its expansion, if it is in one."""
        return str(self.record.get("set", ""))

    @property
    def adjustment(self) -> int:
        """The points that it adds to a round without being filled."""
        return {"bonus": self.points, "lose": -self.points}.get(self.kind, 0)


Crossword = tuple[Card, Grid]


@dataclass(frozen=True, eq=False)
class DiceT:
    """A whole game: its settings, one player's dice, the deck and the words."""

    setup: Setup
    thresholds: Mapping[str, float]
    at: Location  # of game.yaml
    hand: int
    dice: tuple[str, ...]  # a character for each face
    die_records: tuple[Map, ...]  # one for each die
    cards: tuple[Card, ...]  # those with a count of 0 too
    everyone_rerolls: bool
    folding: Folding
    groups: Groups
    words: WordIndex
    source: WordSource
    lower_case: bool

    @cached_property
    def in_play(self) -> tuple[Card, ...]:
        """The cards that are dealt."""
        left_out = "reroll" if self.everyone_rerolls else None
        return tuple(card for card in self.cards if card.count and card.kind != left_out)

    @cached_property
    def crosswords(self) -> tuple[Crossword, ...]:
        """The crosswords in play, each with its grid."""
        return tuple((card, card.grid) for card in self.in_play if card.grid)

    @property
    def grids(self) -> list[Grid]:
        """The grids of the crosswords in play."""
        return [grid for _, grid in self.crosswords]

    @property
    def custom_cards(self) -> list[Card]:
        """The designer's own special cards, whose text only players can read."""
        return [card for card in self.in_play if card.kind == "custom"]

    @cached_property
    def at_table(self) -> "DiceT":
        """The game with every word that the leaflet allows, as far as our lists go. Rulings use this one."""
        if (source := self.source.dictionary) is self.source:
            return self
        return replace(
            self, source=source, words=WordIndex(source.build_lexicon(), self.words.letters, self.groups)
        )

    @cached_property
    def by_id(self) -> dict[str, Card]:
        """Every card, in play or not."""
        return {card.id: card for card in self.cards}


def list_caveats(game: DiceT) -> list[str]:
    """Say what every figure of this game rests on that a designer might not expect."""
    caveats, language = [], game.folding.language
    if game.custom_cards:
        names = listed([quoted(card.id) for card in game.custom_cards], most=5)
        caveats.append(f"The text of {names} isn't played: a custom card counts as having no effect.")
    if game.source.tier and not language.is_english:
        caveats.append(f"The game is in {language}, but the {game.source.tier} list of English words counts.")
    return caveats


def build_game(content: Content, findings: list[Finding]) -> DiceT:
    """Build the game, adding what is wrong with its files to `findings`."""
    deck = content.entries["cards"]
    setup = read_setup(content, findings)
    language = read_game_language(content)
    dice = _read_dice(content.entries["dice"], language, "dice" in content.damaged, findings)
    all_faces = [face for faces, _ in dice for face in faces]
    folding, groups = Folding("".join(all_faces), language), Groups(all_faces)
    before = len(findings)
    cards = _read_cards(deck, folding, groups, findings)
    intact = content.damaged.isdisjoint({"cards", "players", "variant", "hand"}) and len(findings) == before
    source = read_word_source(content, folding, findings)
    findings += check_word_source(content, source)
    grids = [card.grid for card in cards if card.grid]
    shown = groups.encode(all_faces) + "".join(grid.marks for grid in grids)
    words = WordIndex(source.build_lexicon(), shown, groups)
    if len(words.letters) > limits.LETTERS:
        message = f"the words, dice and cards use over {limits.LETTERS} different letters"
        findings.append(error("limit", content.settings.where("words"), message, "Keep to one alphabet."))
    elif groups:  # list the words now, so that too many spellings are a finding
        with collect_errors(findings, content.entries["dice"].at):
            for length in sorted({len(slot) for grid in grids for slot in grid.slots}):
                words.of_length(length)
    game = DiceT(
        setup=setup,
        thresholds=content.setting("thresholds"),
        at=content.settings.at,
        hand=content.setting("hand"),
        dice=tuple(groups.encode(faces) for faces, _ in dice),
        die_records=tuple(record for _, record in dice),
        cards=cards,
        everyone_rerolls=content.setting("variant") == "everyone-rerolls",
        folding=folding,
        groups=groups,
        words=words,
        source=source,
        lower_case=content.setting("letter_case") == "lower",
    )
    size, needed = sum(card.count for card in game.in_play), game.hand * setup.most
    if intact and size < needed:
        held = counted(size, "card")
        message = f"the deck has {held} in play, but a deal to {setup.most} players takes {needed}"
        remedy = "Add cards, or lower players.max or hand in game.yaml."
        findings.append(error("deck-too-small", deck.at, message, remedy))
    return game


def _read_dice(
    records: Seq, language: Language, damaged: bool, findings: list[Finding]
) -> list[tuple[list[str], Map]]:
    """Return each die's faces with its entry. An entry with a count comes that many times."""
    dice: list[tuple[list[str], Map]] = []
    for record in records:
        try:
            dice += [(_read_faces(record, language, findings), record)] * record.get("count", 1)
        except Mistake as mistake:
            at = record.where("faces")
            findings.append(error(mistake.code, at, mistake.message, mistake.remedy, record.at))
            damaged = True
    if len(dice) > limits.DICE:
        message = f"a player has over {limits.DICE} dice"
        findings.append(error("limit", dice[limits.DICE][1].at, message, "List one player's dice only."))
    elif len(Groups(face for faces, _ in dice for face in faces).signs) > limits.GROUPS:
        message = f"the dice show over {limits.GROUPS} different groups"
        findings.append(error("limit", records.at, message, "Use fewer."))
        return []
    elif not dice and not damaged:
        remedy = "Give some a count above 0."
        findings.append(error("deck-too-small", records.at, "there are no dice", remedy))
    return dice


def _read_faces(record: Map, language: Language, findings: list[Finding]) -> list[str]:
    typed = record["faces"]
    parts = _split_faces(record, language, findings) if isinstance(typed, str) else typed
    faces = [read_piece_letters(part.strip(), language) for part in parts]
    for face in faces:
        if face == "WILD" or not (face == WILD or (face.isalpha() and len(face) <= limits.GROUP_LETTERS)):
            remedy = (
                f"Write a letter, or ? for a wild. A group has up to {limits.GROUP_LETTERS} letters, "
                "and needs a list: [A, E, I, QU]."
            )
            raise Mistake("bad-die", f"this die has the face {quoted(face)}", remedy)
    if not limits.FEWEST_FACES <= len(faces) <= limits.FACES:
        remedy = f"Give it {limits.FEWEST_FACES} to {limits.FACES}, such as AAEIOU or [A, E, I, QU]."
        raise Mistake("bad-die", f"this die has {counted(len(faces), 'face')}", remedy)
    return faces


def _split_faces(record: Map, language: Language, findings: list[Finding]) -> Sequence[str]:
    """Split a text into a face for each letter, unless it is plainly a list."""
    text = record["faces"].strip()
    bracketed = text.startswith("[") and text.endswith("]")  # as a spreadsheet's cell may be
    parts: list[str] = (text[1:-1] if bracketed else text).replace(",", " ").split()
    letters = language.upper("".join(parts))
    could_be_list = len(parts) >= limits.FEWEST_FACES
    if bracketed or (could_be_list and not (len(letters) == _CUBE and letters.isalpha())):
        return parts
    if could_be_list and len(parts) < _CUBE:
        message = f"{quoted(text)} could be {len(parts)} faces, or six of one letter each"
        as_list = ", ".join(parts)
        remedy = f"To keep letters together, write a list: faces: [{as_list}]. If not, write {letters}."
        findings.append(doubt("split-faces", record.where("faces"), message, remedy, record.at))
    count = len(letters)
    if count not in _USUAL_SIDES and count < limits.FACES and letters.replace(WILD, "A").isalpha():
        remedy = "Give it six letters, such as AAEIOU; or write a list, such as [A, E, I, O, QU]."
        raise Mistake("bad-die", f"this die has {counted(count, 'face')}", remedy)
    return letters


def write_faces(faces: list[str]) -> str | list[str]:
    """Return a die's faces as its file should have them: as one text, if that would be read back the same."""
    return "".join(faces) if len(faces) in _USUAL_SIDES and all(len(face) == 1 for face in faces) else faces


def _read_cards(records: Seq, folding: Folding, groups: Groups, findings: list[Finding]) -> tuple[Card, ...]:
    """Return the cards whose grids can be read. One with no id is named for its kind: swap, swap-2."""
    named = [(r["id"], r["id"], r.where("id"), r.at) for r in records if "id" in r]
    report_repeats("duplicate-id", "id", named, findings)
    taken, unnamed = {name for name, *_ in named}, Counter[str]()
    cards, crosswords = [], 0
    for record in records:
        kind, name = record.get("kind", "crossword"), record.get("id")
        while name is None or ("id" not in record and name in taken):
            unnamed[kind] += 1
            name = kind if unnamed[kind] == 1 else f"{kind}-{unnamed[kind]}"
        if fault := _check_keys(record, kind):
            findings.append(fault)
        try:
            printed = read_grid(record["grid"], folding.language, groups) if kind == "crossword" else None
            grid = _fold_grid(printed, folding, groups) if printed else None
        except Mistake as mistake:
            message = f"{quoted(name)}: {mistake.message}"
            findings.append(error(mistake.code, record.where_key("grid"), message, mistake.remedy, record.at))
            if len(findings) > limits.CROSSWORDS:  # far more than are shown
                break
            continue
        cards.append(Card(name, kind, record.get("points", 0), grid, printed, record.get("count", 1), record))
        if grid and (crosswords := crosswords + 1) > limits.CROSSWORDS:
            message = f"the deck has over {limits.CROSSWORDS:,} different crosswords"
            findings.append(error("limit", record.at, message, "Split it into games."))
            break
    return tuple(cards)


def _check_keys(record: Map, kind: str) -> Finding | None:
    """Report a key that this kind of card must have and lacks, or has and may not."""
    if (key := _REQUIRED_KEY.get(kind)) and key not in record:
        remedy = "Add a positive number." if key == "points" else "Add its title, and what it says as text."
        return error("missing-key", record.at, f"a {kind} card needs {quoted(key)}", remedy, record.at)
    for key, kinds in _KINDS_WITH_KEY.items():
        if key in record and kind not in kinds:
            hint = " For a card of your own, write kind: custom." if "custom" in kinds else ""
            message = f"a {kind} card has no {quoted(key)}"
            return error("unknown-key", record.where_key(key), message, f"Remove it.{hint}", record.at)
    return None


def _fold_grid(grid: Grid, folding: Folding, groups: Groups) -> Grid:
    """Fold the printed letters as words are folded: É is E, unless a die shows it."""
    signs = groups.signs.values()
    marks = [folding.fold(mark) if mark.isalpha() and mark not in signs else mark for mark in grid.marks]
    for typed, mark in zip(grid.marks, marks, strict=True):
        if len(mark) != 1:
            message = f"{quoted(typed)} counts as {quoted(mark)}, since no die shows it"
            raise Mistake("bad-grid", message, "Give each letter a space, or put it on a die.")
    return Grid(tuple(grid.draw(marks)))
