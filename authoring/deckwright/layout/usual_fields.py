"""`usual`: a card's fields as the built-in cards print them, and what gives way if they don't fit."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from deckwright.core.editions import LANGUAGES
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, warning
from deckwright.core.located import Location
from deckwright.core.pieces import Deck
from deckwright.core.wording import normalise_field, quoted
from deckwright.formats.markup import escape_markup
from deckwright.layout import field_roles
from deckwright.layout.assets import GameAssets
from deckwright.layout.colours import parse_colour
from deckwright.layout.field_roles import LABELLED, ROLES, flatten, look_up, name_type
from deckwright.layout.picture_shapes import names_picture
from deckwright.layout.templates import origins
from deckwright.layout.templates.fields import USUAL
from deckwright.layout.text.unicode import normalise, split_graphemes

_BASIC = ("name", "text", "image")
_PROSE = ("text", "flavour", "paragraphs", "details")
_ICON = re.compile(r"(?<!\\):([^\W\d_][\w-]*):")
_MOST_LABELLED, _MOST_SIGNS = 60, 5_000  # of one card, and of one field; no card has room for more
_LONGEST_CENTRED = 140
_SHORTEST_CUT, _CUT_TO, _CUT_MARK = 60, 0.85, " […]"
_EAGERNESS = {"flavour": 100, "name": 0.3, "text": 0.25}  # to give way, against 1 for any other field
_GLYPHS = ("missing-glyph", "blank-glyph", "split-emoji")
_NO_GLYPH = "□"
_TYPED_LINE_END = re.compile(r"\\n(?![a-z])|(?<!\d)%n")  # as other card programs have it
_HOW_TO_FIT = "Shorten it, or use a larger card. To leave a column off every card, begin its heading with #."


def locate_field(field: str) -> Location:
    """Return the origin of a field's text in `usual`. Its line tells it from one that a layout names."""
    return origins.THE_CARD._replace(line=0, cell=field)


def _mark(text: str, field: str) -> str:
    return origins.mark_origin(text, locate_field(field))


def _list_parts(names: Collection[str]) -> set[str]:
    return {name.removeprefix(f"{USUAL}.") for name in names if "." in name}


def _is_brief(text: str) -> bool:
    """Say whether a text looks well centred, as a long one or a list doesn't."""
    return len(text) < _LONGEST_CENTRED and not re.search(r"(?m)^\s*([-+*•]|\d+[.)]) |<li", text)


def _has_words(text: str) -> bool:
    return 2 * text.count(_NO_GLYPH) < len(text.replace(" ", ""))


class UsualFields:
    """The roles of one deck's fields. `front` and `back` are the names that its two layouts use."""

    def __init__(self, deck: Deck, assets: GameAssets, front: Collection[str], back: Collection[str]) -> None:
        self._deck, self.assets, self._front, self._back = deck, assets, front, back
        # A sheet that has no game.yaml is a first look, which nothing should stop.
        self.required = () if assets.folder.is_loose else _BASIC
        self._variants: dict[frozenset[str], UsualFields] = {}

    def adapt_to(self, names: frozenset[str]) -> "UsualFields":
        """Return the roles for a layout that uses these names. One that a card chooses can't be foreseen."""
        if names not in self._variants:
            is_foreseen = _list_parts(names) <= self.wanted
            wider = UsualFields(self._deck, self.assets, names.union(self._front), self._back)
            self._variants[names] = self if is_foreseen else wider
        return self._variants[names]

    @cached_property
    def _columns(self) -> dict[str, list[str]]:
        """Each printed field's values, in the order of a sheet's columns. A row lacks its blanks."""
        columns: dict[str, list[str]] = {}
        order: dict[str, int] = {}
        for piece in self._deck.pieces:
            # A piece that a game's rules make has fields for their own use.
            for field in _BASIC if piece.typed is None else [*piece.typed, *self._deck.printable]:
                if text := flatten(piece.fields.get(field)):
                    columns.setdefault(field, []).append(text)
                    order[field] = piece.typed.where(field).column if piece.typed and piece.at.cell else 0
        printed = (
            field for field in columns if field_roles.is_printed(field) and field not in self.translations
        )
        in_order = sorted(printed, key=order.__getitem__)
        return {
            each: columns[each] for each in in_order if not field_roles.tracks_progress(each, columns[each])
        }

    @cached_property
    def translations(self) -> dict[str, str]:
        """The fields such as text_fr, beside text, whose language has no edition; each with that language."""
        typed = {normalise_field(field): field for piece in self._deck.pieces for field in piece.typed or ()}
        in_layouts, found = set(map(normalise_field, [*self._front, *self._back])), {}
        for name in sorted(typed.keys() - in_layouts):
            stem, _, code = name.rpartition("_")
            # In a heading such as "Card No", `no` is a number and not Norwegian.
            if code in LANGUAGES and code != "no" and stem in typed and look_up("roles", stem):
                found[typed[name]] = code
        return found

    @cached_property
    def wanted(self) -> set[str]:
        """The parts of `usual` that the layouts print."""
        return _list_parts([*self._front, *self._back])

    @cached_property
    def roles(self) -> dict[str, str]:
        """Each printed field's role. What the designer's layouts print themselves isn't printed again."""
        on_front, on_back = (set(map(normalise_field, names)) for names in (self._front, self._back))
        return {
            field: role
            for field, role in field_roles.assign_roles(self._columns, self.wanted).items()
            if field in _BASIC or normalise_field(field) not in on_back or role in ("name", "type", "colour")
            if role not in LABELLED or normalise_field(field) not in on_front
        }

    @cached_property
    def colours(self) -> dict[str, str]:
        """The colour of each type, suit or named colour in the deck."""
        own = {name: self.assets.colours[name] for name in self.assets.settings.section("colours")}
        values = (self.find_original(value) for field in self._colouring for value in self._columns[field])
        return field_roles.choose_colours(values, own)

    @cached_property
    def _colouring(self) -> list[str]:
        """The fields that can decide a card's colour."""
        return [field for field, role in self.roles.items() if role in ("colour", "suit", "type")]

    @cached_property
    def _originals(self) -> dict[str, str]:
        pairs = (
            (piece.fields[f], piece.originals[f])
            for piece in self._deck.pieces
            for f in self._colouring
            if f in piece.originals
        )
        return {flatten(own): flatten(original) for own, original in pairs}

    def find_original(self, text: str) -> str:
        """Return the first edition's word for a type, suit or colour, so that all editions look alike."""
        return self._originals.get(text, text)


class UsualCard:
    """Makes `usual` for one face, and makes it again with less if the face can't be drawn."""

    def __init__(self, deck: UsualFields) -> None:
        self._adapt_deck_to, self._deck, self._assets = deck.adapt_to, deck, deck.assets
        self._shown: dict[str, tuple[str, str]] = {}  # each field's role and markup, as last drawn
        self._typed: dict[str, str] = {}
        self._changed: dict[str, str] = {}  # what prints in place of a field; blank if it is left out
        self._literal: set[str] = set()  # the fields whose markup is at fault
        self._patched: set[str] = set()  # and those with signs that no font has
        self.warnings: dict[tuple[str, str], Finding] = {}
        self.times_described = 0

    def describe(self, card: Mapping[str, Any], names: frozenset[str]) -> dict[str, Any]:
        """Return `usual` for a layout that uses these names: a text for each role, and labelled values."""
        usual: dict[str, Any] = dict.fromkeys((*ROLES, "back"), "") | {kind: [] for kind in LABELLED}
        self._deck, self._shown = self._adapt_deck_to(names), {}
        self.times_described += 1
        # A layout that draws another may give it a name, a text or an image.
        for field, role in (self._deck.roles | {each: each for each in _BASIC}).items():
            if text := self._read_field(field, role, card.get(field)):
                self._shown[field] = self._choose_place(role, text), text
                self._add_field(usual, field, *self._shown[field])
        for field, code in self._deck.translations.items() if "text" in self._deck.wanted else ():
            if card.get(field):
                remedy = f"Add `editions: {{{code}: {{}}}}` to game.yaml. To print it as a field, rename it."
                self._warn(field, f"is left out, since the game has no edition {code}", remedy)
        suit = self._deck.find_original(usual["suit"])
        usual["emblem"] = look_up("emblems", name_type(suit or self._deck.find_original(usual["type"])))
        return usual | {
            "colour": self._choose_colour(),
            "rank": look_up("ranks", usual["rank"]) or usual["rank"],
            "suit_icon": look_up("suits", suit) or self._find_icon(suit) or usual["emblem"],
            "back_is_picture": names_picture(usual["back"]),
            "align": "centre" if _is_brief(usual["text"]) else "start",
            "length": sum(len(text) for role, text in self._shown.values() if role in _PROSE),
        }

    def _read_field(self, field: str, role: str, value: Any) -> str:
        """Return a field's markup, which knows its cell."""
        typed = origins.strip_origins(value) if field in _BASIC and isinstance(value, str) else flatten(value)
        text = self._changed.get(field, typed)
        self._typed[field] = typed
        if text and field not in self._deck.required:
            if len(self._shown) > _MOST_LABELLED:
                return self._leave_out(field)
            if len(text) > _MOST_SIGNS:
                text = self._cut(field, text[:_MOST_SIGNS])
        if field in self._patched:
            text = self._patch(text)
        elif text and (looks := origins.get_looks(value)) and field not in self._changed:
            return origins.make_formatted(_mark(value, field), value, looks)
        if role not in ("image", "icon") and field not in self._literal:
            text = _TYPED_LINE_END.sub("\n", text)
        return text and _mark(text, field)

    def _choose_place(self, role: str, text: str) -> str:
        """Return a field's role, or a kind of labelled value if on this card it doesn't suit that."""
        is_no_icon = role == "icon" and not (names_picture(text) or self._find_icon(text))
        if not is_no_icon and field_roles.is_short_enough(role, text):
            return role
        return next((kind for kind in LABELLED[1:] if kind in self._deck.wanted), role)

    def _add_field(self, usual: dict[str, Any], field: str, role: str, text: str) -> None:
        own_labels, editions = self._assets.settings.section("labels"), self._assets.folder.editions
        translated = own_labels.get(normalise_field(field)) if editions.is_translated else None
        label = escape_markup(translated or field_roles.make_label(field))
        label = _mark(self._patch(label) if field in self._patched else label, field)
        if role == "image" or (names_picture(text) and role not in _BASIC):
            text = _mark(self._assets.folder.find_picture(text), field)
        elif role == "icon":
            text = _mark(self._find_icon(text), field)
        elif role == "type" and text.isdigit():
            text = origins.join_traced([label, " ", text])
        elif role == "colour" and not any(map(str.isdigit, text)):
            # In words too, for those who can't tell colours apart.
            role = next((kind for kind in LABELLED[1:] if kind in self._deck.wanted), role)
        if role in LABELLED:
            if editions.is_translated and not translated:
                message = f"the heading {quoted(field)} will print in the first edition's language"
                remedy = f"Give the edition a label for it: `labels: {{{normalise_field(field)}: …}}`."
                self.warnings[field, ""] = warning("untranslated-text", locate_field(field), message, remedy)
            value = _mark(f"![]({text})", field) if names_picture(text) else text
            usual[role].append({"label": label, "value": value, "icon": look_up("icons", field)})
        else:  # a back may have an answer and its explanation
            usual[role] = (
                origins.join_traced([usual[role], "\n\n", text]) if usual[role] and role == "back" else text
            )

    def _find_icon(self, text: str) -> str:
        name = origins.strip_origins(text).strip(": ")
        return next(filter(self._assets.has_icon, (name, "-".join(name.lower().split()))), "") if name else ""

    def _choose_colour(self) -> str:
        by_role = {
            self._deck.roles.get(field): self._deck.find_original(text)
            for field, (_, text) in self._shown.items()
        }
        if (typed := origins.strip_origins(by_role.get("colour", ""))) and not look_up("colours", typed):
            with suppress(Mistake):
                if parse_colour(typed, self._assets.colours):
                    return typed
        word = typed or by_role.get("suit") or by_role.get("type", "")
        return self._deck.colours.get(name_type(word), "") or self._assets.colours["main"]

    def give_way(self, findings: Sequence[Finding]) -> bool:
        """Print less, so as to get round a face's first error. Say whether there was anything to try."""
        errors = [each for each in findings if each.severity == "error" or each.is_doubt]
        if not errors:
            return False
        first = min(errors, key=lambda each: each.code == "text-overflow")
        field = first.at.cell if first.at == locate_field(first.at.cell) else ""
        optional = [each for each in self._shown if each not in self._deck.required]
        if first.code in ("text-overflow", "limit") and optional:
            has_changed = self._make_room(optional, field)
        else:
            field = field or next((each for each in optional if self._shown[each][0] == "image"), "")
            has_changed = field in self._shown and self._mend(field, first)
        self._shown = {}  # so that a face which next fails before it reads `usual` isn't tried for ever
        return has_changed

    def _mend(self, field: str, error: Finding) -> bool:
        """Get round an error in one field, by the least change that hasn't been tried."""
        role, text = self._shown[field]
        is_optional = field not in self._deck.required
        is_markup = role in ("name", "text") or not (role in ("image", "icon") or names_picture(text))
        if error.code in _GLYPHS and is_optional and field not in self._patched:
            patched = self._patch(text)
            if patched != text and _has_words(patched):
                self._patched.add(field)
                return self._warn(field, f"has {_NO_GLYPH} for a sign: {error.message}", error.remedy)
        if error.code == "unknown-icon" and is_markup and (spelt := self._spell_out_icons(text)) != text:
            self._changed[field] = spelt
            return self._warn(
                field, f"has a word in colons that is printed as typed: {error.message}", error.remedy
            )
        if (
            is_markup
            and field not in self._literal
            and (literal := escape_markup(self._typed[field])) != text
        ):
            self._literal.add(field)
            self._changed[field] = literal
            return self._warn(field, f"is printed as it is typed: {error.message}", error.remedy)
        if is_optional:
            self._leave_out(field, f"is left out: {error.message}", error.remedy)
        return is_optional

    def _spell_out_icons(self, text: str) -> str:
        """Escape each :name: that is no icon."""
        return _ICON.sub(lambda icon: icon[0] if self._assets.has_icon(icon[1]) else f"\\:{icon[1]}\\:", text)

    def _patch(self, text: str) -> str:
        """Put a box in place of each sign that no font has."""

        def patch_sign(sign: str) -> str:
            if sign in ("\n", "\t") or (sign.isascii() and sign.isprintable()):
                return sign
            self._assets.get_family("body")[0].split_by_font(normalise(sign), mistakes := list[Mistake]())
            return _NO_GLYPH if mistakes else sign

        return "".join(map(patch_sign, split_graphemes(origins.strip_origins(text))))

    def soften(self, damage: Finding) -> Finding:
        """Make a warning of a picture's damage, which is found only after drawing, unless it is required."""
        field = damage.at.cell
        if damage.code != "bad-image" or damage.at != locate_field(field) or field in self._deck.required:
            return damage
        message = f"{quoted(field)} is left out: {damage.message}"
        return Finding("warning", "left-out-field", damage.at, message, damage.remedy)

    def _make_room(self, optional: list[str], blamed: str) -> bool:
        """Shorten or leave out the fields that take most room for what they are worth. The last go first."""

        def weigh(field: str) -> float:
            role, text = self._shown[field]
            size = len(text) // 20 + 1 if role not in ("image", "icon") else 4
            return size * _EAGERNESS.get(role, 1) * (3 if field == blamed and role != "numbers" else 1)

        in_turn = sorted(optional, key=weigh)[::-1]
        for field in in_turn[: max(1, len(in_turn) // 8)]:
            role, text = self._shown[field]
            if len(text) > _SHORTEST_CUT and role not in ("image", "icon"):
                self._cut(field, text[: int(len(text) * _CUT_TO)])
            else:
                self._leave_out(field)
        return bool(in_turn)

    def _cut(self, field: str, start: str) -> str:
        words = origins.strip_origins(start)
        self._changed[field] = (words.rsplit(maxsplit=1)[0] if " " in words[-30:] else words) + _CUT_MARK
        self._warn(field, "doesn't fit, and is cut short", _HOW_TO_FIT)
        return self._changed[field]

    def _leave_out(
        self, field: str, why: str = "doesn't fit, and is left out", remedy: str = _HOW_TO_FIT
    ) -> str:
        self._changed[field] = ""
        self._warn(field, why, remedy)
        return ""

    def _warn(self, field: str, what: str, remedy: str) -> bool:
        message = f"{quoted(field)} {what.removesuffix(f' ({field})')}"
        self.warnings[field, remedy] = warning("left-out-field", locate_field(field), message, remedy)
        return True
