"""A Dice-T game, built from its files."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, error
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import counted, quoted
from deckwright.games.dice_t import limits
from deckwright.games.dice_t.grid import Grid, read_grid
from deckwright.games.dice_t.words import WordIndex
from deckwright.rules.interface import Content
from deckwright.rules.playing import Setup
from deckwright.rules.setup import read_setup, report_repeats, word_source
from deckwright.words.folding import Folding, upper
from deckwright.words.source import WordSource

HAND = 3
FACES = 6


@dataclass(frozen=True, eq=False)
class Card:
    id: str
    kind: Literal["crossword", "bonus", "lose", "swap", "reroll"]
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
    dice: tuple[str, ...]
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

    @cached_property
    def by_id(self) -> dict[str, Card]:
        return {card.id: card for card in self.cards}


def build(content: Content, findings: list[Finding]) -> DiceT:
    settings, deck = content.settings, content.entries["cards"]
    setup = read_setup(content, findings)
    dice = _read_dice(content.entries["dice"], "dice" in content.damaged, findings)
    shown = "".join(faces for faces, _ in dice)
    folding = Folding(shown)
    before = len(findings)
    cards = read_cards(deck, folding, findings)
    whole = content.damaged.isdisjoint({"cards", "players", "variant"}) and len(findings) == before
    source = word_source(content, folding, findings)
    words = WordIndex(source.lexicon(), shown + "".join(card.grid.marks for card in cards if card.grid))
    if len(words.letters) > limits.LETTERS:
        message = f"the words, dice and cards use over {limits.LETTERS} different letters"
        findings.append(error("limit", settings.where("words"), message, "Keep to one alphabet."))
    faces, records = tuple(faces for faces, _ in dice), tuple(record for _, record in dice)
    rerolls = content.setting("variant") == "everyone-rerolls"
    thresholds, lower_case = content.setting("thresholds"), content.setting("letter_case") == "lower"
    game = DiceT(
        setup, thresholds, settings.at, faces, records, cards, rerolls, folding, words, source, lower_case
    )
    size, needed = sum(card.count for card in game.in_play), HAND * setup.most
    if whole and size < needed:
        message = (
            f"the deck has {counted(size, 'card')} in play, but a deal to {setup.most} players takes {needed}"
        )
        findings.append(
            error("deck-too-small", deck.at, message, "Add cards, or lower players.max in game.yaml.")
        )
    return game


def _read_dice(records: Seq, damaged: bool, findings: list[Finding]) -> list[tuple[str, Map]]:
    dice = []
    for record in records:
        typed = record["faces"]
        faces = upper("".join(typed)).replace(",", " ").split() if isinstance(typed, str) else typed
        faces = list("".join(faces)) if isinstance(typed, str) else [upper(face.strip()) for face in faces]
        odd = [face for face in faces if len(face) != 1 or not face.isalpha()]
        if odd or len(faces) != FACES:
            fault = (
                f"the face {quoted(odd[0])}, which isn't one letter" if odd else counted(len(faces), "face")
            )
            remedy = "Give it six letters, such as AAEIOU."
            findings.append(
                error("bad-die", record.where("faces"), f"this die has {fault}", remedy, record.at)
            )
            damaged = True
        else:
            dice += [("".join(faces), record)] * record.get("count", 1)
    if len(dice) > limits.DICE:
        message = f"a player has over {limits.DICE} dice"
        findings.append(error("limit", dice[limits.DICE][1].at, message, "List one player's dice only."))
    elif not dice and not damaged:
        findings.append(
            error("deck-too-small", records.at, "there are no dice", "Give some a count above 0.")
        )
    return dice


def read_cards(records: Seq, folding: Folding, findings: list[Finding]) -> tuple[Card, ...]:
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
            printed = read_grid(record["grid"]) if kind == "crossword" else None
            grid = _folded(printed, folding) if printed else None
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
    if kind in ("bonus", "lose") and "points" not in record:
        return error(
            "missing-key", record.at, f'a {kind} card needs "points"', "Add a positive number.", record.at
        )
    for key in {"crossword": (), "bonus": ("grid",), "lose": ("grid",)}.get(kind, ("grid", "points")):
        if key in record:
            message = f"a {kind} card has no {quoted(key)}"
            return error("unknown-key", record.where_key(key), message, "Remove it.", record.at)
    return None


def _folded(grid: Grid, folding: Folding) -> Grid:
    marks = [folding.fold(mark) if mark.isalpha() else mark for mark in grid.marks]
    for typed, mark in zip(grid.marks, marks, strict=True):
        if len(mark) != 1:
            message = f"{quoted(typed)} counts as {quoted(mark)}, since no die shows it"
            raise Mistake("bad-grid", message, "Give each letter a space, or put it on a die.")
    return Grid(tuple(grid.draw(marks)))
