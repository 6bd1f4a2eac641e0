"""A Dice-T game, built from its files."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from deckwright.core.errors import Mistake, collecting
from deckwright.core.findings import Finding, error, warning
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import counted, listed, quoted
from deckwright.games.dice_t import limits
from deckwright.games.dice_t.grid import WILD, Grid, Groups, read_grid
from deckwright.games.dice_t.words import WordIndex
from deckwright.rules.interface import Content
from deckwright.rules.options import read_setup, report_repeats
from deckwright.rules.playing import Setup
from deckwright.rules.word_games import about_words, game_language, word_source
from deckwright.words.folding import Folding, piece_letters
from deckwright.words.language import Language
from deckwright.words.source import WordSource

# --- A die's faces as they are typed.

_CUBE = 6
_SOLD = (4, 6, 8, 10, 12, 20)  # a run of any other number of letters is taken for a slip


def read_dice(
    records: Seq, language: Language, damaged: bool, findings: list[Finding]
) -> list[tuple[list[str], Map]]:
    """Each die with its entry; an entry with a count comes that many times."""
    dice: list[tuple[list[str], Map]] = []
    for record in records:
        try:
            dice += [(_faces(record, language, findings), record)] * record.get("count", 1)
        except Mistake as mistake:
            findings.append(
                error(mistake.code, record.where("faces"), mistake.message, mistake.remedy, record.at)
            )
            damaged = True
    if len(dice) > limits.DICE:
        message = f"a player has over {limits.DICE} dice"
        findings.append(error("limit", dice[limits.DICE][1].at, message, "List one player's dice only."))
    elif len(Groups(face for faces, _ in dice for face in faces).signs) > limits.GROUPS:
        message = f"the dice show over {limits.GROUPS} different groups"
        findings.append(error("limit", records.at, message, "Use fewer."))
        return []
    elif not dice and not damaged:
        findings.append(
            error("deck-too-small", records.at, "there are no dice", "Give some a count above 0.")
        )
    return dice


def _faces(record: Map, language: Language, findings: list[Finding]) -> list[str]:
    typed = record["faces"]
    parts = _parted(record, language, findings) if isinstance(typed, str) else typed
    faces = [piece_letters(part.strip(), language) for part in parts]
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


def _parted(record: Map, language: Language, findings: list[Finding]) -> Sequence[str]:
    """Text is a face for each letter, unless it is plainly a list."""
    text = record["faces"].strip()
    bracketed = text[:1] + text[-1:] == "[]"  # as a spreadsheet's cell may be
    parts: list[str] = (text[1:-1] if bracketed else text).replace(",", " ").split()
    letters = language.upper("".join(parts))
    listed = len(parts) >= limits.FEWEST_FACES
    if bracketed or (listed and not (len(letters) == _CUBE and letters.isalpha())):
        return parts
    if listed and len(parts) < _CUBE:
        message = f"{quoted(text)} is read as six faces of one letter each: {', '.join(letters)}"
        remedy = (
            f"To keep letters together, write a list: faces: [{', '.join(parts)}]. If not, write {letters}."
        )
        findings.append(warning("split-faces", record.where("faces"), message, remedy, record.at))
    if len(letters) not in _SOLD and len(letters) < limits.FACES and letters.replace(WILD, "A").isalpha():
        remedy = "Give it six letters, such as AAEIOU; or write a list, such as [A, E, I, O, QU]."
        raise Mistake("bad-die", f"this die has {counted(len(letters), 'face')}", remedy)
    return letters


def typed_faces(faces: Sequence[str]) -> str | list[str]:
    """As `read_dice` will read them."""
    return "".join(faces) if len(faces) in _SOLD and all(len(face) == 1 for face in faces) else list(faces)


# --- A Dice-T game, built from its files.

# The keys that only some kinds of card have.
_NEEDS = {"bonus": "points", "lose": "points", "custom": "name"}
_TAKEN_BY = {
    "grid": "crossword",
    "points": "crossword bonus lose",
    "name": "custom",
    "text": "custom",
    "icon": "custom",
}


@dataclass(frozen=True, eq=False)
class Card:
    id: str
    kind: Literal["crossword", "bonus", "lose", "swap", "reroll", "custom"]
    points: int
    grid: Grid | None  # with its letters folded
    printed: Grid | None  # as typed
    count: int
    record: Map

    @property
    def at(self) -> Location:
        return self.record.at

    @property
    def set(self) -> str:
        return str(self.record.get("set", ""))

    @property
    def adjustment(self) -> int:
        """What it adds to a round without being filled."""
        return {"bonus": self.points, "lose": -self.points}.get(self.kind, 0)


@dataclass(frozen=True, eq=False)
class DiceT:
    setup: Setup
    thresholds: Mapping[str, float]
    at: Location  # of game.yaml
    hand: int
    dice: tuple[str, ...]  # a character for each face
    die_records: tuple[Map, ...]  # one for each die
    cards: tuple[Card, ...]  # those with a count of 0 too
    everyone_rerolls: bool
    folding: Folding
    words: WordIndex
    source: WordSource
    lower_case: bool

    @cached_property
    def in_play(self) -> tuple[Card, ...]:
        left_out = "reroll" if self.everyone_rerolls else None
        return tuple(card for card in self.cards if card.count and card.kind != left_out)

    @cached_property
    def crosswords(self) -> tuple[tuple[Card, Grid], ...]:
        return tuple((card, card.grid) for card in self.in_play if card.grid)

    @property
    def rerolls(self) -> bool:
        return self.everyone_rerolls or any(card.kind == "reroll" for card in self.in_play)

    @property
    def groups(self) -> Groups:
        return self.words.groups

    @property
    def without_effect(self) -> list[Card]:
        """The designer's own special cards, whose text only players can read."""
        return [card for card in self.in_play if card.kind == "custom"]

    @cached_property
    def by_id(self) -> dict[str, Card]:
        return {card.id: card for card in self.cards}


def caveats(game: DiceT) -> list[str]:
    """What every figure of this game rests on, that a designer might not expect."""
    names, language = [quoted(card.id) for card in game.without_effect], game.folding.language
    custom = f"The text of {listed(names, most=5)} isn't played: a custom card counts as having no effect."
    english = f"The game is in {language}, but the {game.source.tier} list of English words counts."
    return [custom] * bool(names) + [english] * bool(game.source.tier and not language.english)


def build(content: Content, findings: list[Finding]) -> DiceT:
    settings, deck = content.settings, content.entries["cards"]
    setup = read_setup(content, findings)
    language = game_language(content)
    dice = read_dice(content.entries["dice"], language, "dice" in content.damaged, findings)
    typed = [face for faces, _ in dice for face in faces]
    folding, groups = Folding("".join(typed), language), Groups(typed)
    before = len(findings)
    cards = read_cards(deck, folding, groups, findings)
    whole = content.damaged.isdisjoint({"cards", "players", "variant", "hand"}) and len(findings) == before
    source = word_source(content, folding, findings)
    findings += about_words(content, source)
    faces = tuple("".join(map(groups.sign, faces)) for faces, _ in dice)
    grids = [card.grid for card in cards if card.grid]
    words = WordIndex(source.lexicon(), "".join([*faces, *(grid.marks for grid in grids)]), groups)
    if len(words.letters) > limits.LETTERS:
        message = f"the words, dice and cards use over {limits.LETTERS} different letters"
        findings.append(error("limit", settings.where("words"), message, "Keep to one alphabet."))
    elif groups:
        with collecting(findings, content.entries["dice"].at):
            for length in sorted({len(slot) for grid in grids for slot in grid.slots}):
                words.shelf(length)
    game = DiceT(
        setup=setup,
        thresholds=content.setting("thresholds"),
        at=settings.at,
        hand=content.setting("hand"),
        dice=faces,
        die_records=tuple(record for _, record in dice),
        cards=cards,
        everyone_rerolls=content.setting("variant") == "everyone-rerolls",
        folding=folding,
        words=words,
        source=source,
        lower_case=content.setting("letter_case") == "lower",
    )
    size, needed = sum(card.count for card in game.in_play), game.hand * setup.most
    if whole and size < needed:
        message = (
            f"the deck has {counted(size, 'card')} in play, but a deal to {setup.most} players takes {needed}"
        )
        findings.append(
            error("deck-too-small", deck.at, message, "Add cards, or lower players.max or hand in game.yaml.")
        )
    return game


def read_cards(records: Seq, folding: Folding, groups: Groups, findings: list[Finding]) -> tuple[Card, ...]:
    named = [(r["id"], r["id"], r.where("id"), r.at) for r in records if "id" in r]
    report_repeats("duplicate-id", "id", named, findings)
    taken, unnamed, cards = {name for name, *_ in named}, Counter[str](), []
    crosswords = 0
    for record in records:
        kind, name = record.get("kind", "crossword"), record.get("id")
        while name is None or ("id" not in record and name in taken):
            unnamed[kind] += 1
            name = kind if unnamed[kind] == 1 else f"{kind}-{unnamed[kind]}"
        if fault := _special_fault(record, kind):
            findings.append(fault)
        try:
            printed = read_grid(record["grid"], folding.language, groups) if kind == "crossword" else None
            grid = _folded(printed, folding, groups) if printed else None
        except Mistake as mistake:
            message = f"{quoted(name)}: {mistake.message}"
            findings.append(error(mistake.code, record.where_key("grid"), message, mistake.remedy, record.at))
            if len(findings) > limits.CROSSWORDS:  # far more than are shown
                break
            continue
        cards.append(Card(name, kind, record.get("points", 0), grid, printed, record.get("count", 1), record))
        if (crosswords := crosswords + (grid is not None)) > limits.CROSSWORDS:
            message = f"the deck has over {limits.CROSSWORDS:,} different crosswords"
            findings.append(error("limit", record.at, message, "Split it into games."))
            break
    return tuple(cards)


def _special_fault(record: Map, kind: str) -> Finding | None:
    if (key := _NEEDS.get(kind)) and key not in record:
        remedy = "Add a positive number." if key == "points" else "Add its title, and what it says as text."
        return error("missing-key", record.at, f"a {kind} card needs {quoted(key)}", remedy, record.at)
    for key, kinds in _TAKEN_BY.items():
        if key in record and kind not in kinds.split():
            remedy = "Remove it." + " For a card of your own, write kind: custom." * (kinds == "custom")
            message = f"a {kind} card has no {quoted(key)}"
            return error("unknown-key", record.where_key(key), message, remedy, record.at)
    return None


def _folded(grid: Grid, folding: Folding, groups: Groups) -> Grid:
    signs = groups.signs.values()
    marks = [folding.fold(mark) if mark.isalpha() and mark not in signs else mark for mark in grid.marks]
    for typed, mark in zip(grid.marks, marks, strict=True):
        if len(mark) != 1:
            message = f"{quoted(typed)} counts as {quoted(mark)}, since no die shows it"
            raise Mistake("bad-grid", message, "Give each letter a space, or put it on a die.")
    return Grid(tuple(grid.draw(marks)))
