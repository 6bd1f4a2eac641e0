"""A paragraph as strips: its lines, with the small pictures among their words."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding
from deckwright.core.located import Location, Map
from deckwright.core.prose import Paragraph, Words
from deckwright.layout import picture_shapes
from deckwright.layout.budget import FACE_BUDGET, FaceBudget
from deckwright.layout.colours import colour
from deckwright.layout.flow.figures import (
    BETWEEN,
    Figure,
    PieceFaces,
    Shown,
    figure_rows,
    shown_by,
    sizes_of,
    values_at,
)
from deckwright.layout.flow.strips import Manner, Strip, spaced
from deckwright.layout.look import Look
from deckwright.layout.shapes import BLACK, SPECK, Colour, Frame, Group, Shape
from deckwright.layout.text import unicode
from deckwright.layout.text.families import BOLD, ITALIC
from deckwright.layout.text.fonts import Font
from deckwright.layout.text.markup import ICON, Span, read_markup
from deckwright.layout.text.placing import placed
from deckwright.layout.text.style import Stretch
from deckwright.layout.text.typesetting import Setting, Text
from deckwright.layout.text_shapes import Wording, stretch_of
from deckwright.layout.values import Values

_LARGEST_IN_A_LINE = 45.0  # mm: anything larger couldn't be made out at the height of a letter
_IN_A_LINE = 1.1  # times the size of an icon
_AMONG_WORDS = "\0"  # before the number of a picture that stands in a line; no icon's name has it


@dataclass
class Typesetter:
    look: Look
    within: str  # the folder of the prose
    pieces: PieceFaces
    page_height: float
    low_ink: bool
    findings: list[Finding] = field(default_factory=list)

    def colour(self, name: str) -> Colour:
        return colour(name, self.look.colours) or BLACK

    def strips(self, paragraph: Paragraph, manner: Manner) -> list[Strip]:
        FACE_BUDGET.set(FaceBudget())
        strips: list[Strip] = []
        try:
            for apart, parts in self._runs(paragraph):
                figures = [part for part in parts if isinstance(part, Figure)]
                made = (
                    figure_rows(figures, manner, self) if apart else self._lines(parts, paragraph.at, manner)
                )
                strips += spaced(made, 0.5 * manner.em * bool(strips))
        except Mistake as mistake:
            self.findings.append(mistake.at(paragraph.at))
        return strips

    def widths(self, paragraph: Paragraph, manner: Manner) -> tuple[float, float]:
        """The least that breaks no word, and the most that it has a use for."""
        FACE_BUDGET.set(FaceBudget())
        least = most = 0.0
        try:
            for apart, parts in self._runs(paragraph):
                if apart:
                    sizes = [
                        sizes_of(part, manner, self.page_height) for part in parts if isinstance(part, Figure)
                    ]
                    wide = sum(w + BETWEEN * manner.em for each in sizes for w, _ in each)
                    least, most = max(least, min(wide, 3 * manner.em)), max(most, wide)
                else:
                    text = Text(self._stretches(parts, paragraph.at, manner), manner.style)
                    narrow, wide = (_widest(text.overflowing(room)) * manner.em for room in (0, 1e6))
                    least, most = max(least, narrow), max(most, wide)
        except Mistake:  # it is said when it is set
            pass
        return least + SPECK, most + SPECK

    def _runs(self, paragraph: Paragraph) -> Iterator[tuple[bool, list[Words | Figure]]]:
        """Words with the small pictures among them, and the pictures that stand apart, in turn."""
        parts: list[tuple[bool, Words | Figure]] = []
        for part in paragraph.parts:
            if isinstance(part, Words):
                if part.text.strip() or (parts and not parts[-1][0]):
                    parts.append((False, part))
                continue
            try:
                shown = shown_by(part, self.look, self.within, self.pieces)
            except Mistake as mistake:
                self.findings.append(mistake.at(part.at))
                continue
            if not shown:
                continue
            large = any(max(each.size) > _LARGEST_IN_A_LINE for each in shown)
            parts.append((part.alone or large or bool(part.width), Figure(part, shown)))
        for apart, run in groupby(parts, key=lambda pair: pair[0]):
            yield apart, [part for _, part in run]

    def _stretches(self, parts: Sequence[Words | Figure], at: Location, manner: Manner) -> list[Stretch]:
        if sum(len(part.text) for part in parts if isinstance(part, Words)) > limits.TEMPLATE_OUTPUT:
            message = f"this paragraph has over {limits.TEMPLATE_OUTPUT:,} characters"
            raise Mistake("limit", message, "Part it with blank lines.")
        v, style, pictures = values_at(Map(at), self.look), manner.style, 0
        stretches: list[Stretch] = []
        for part in parts:
            if isinstance(part, Figure):
                names = (f"{_AMONG_WORDS}{pictures + n}" for n in range(len(part.shown)))
                stretches += [Stretch(name, style.family[0], style.colour, 1.0, ICON) for name in names]
                pictures += len(part.shown)
                continue
            text, variant = (
                unicode.tidied(part.text),
                manner.variant | BOLD * part.bold | ITALIC * part.italic,
            )
            if part.code or part.literal:
                spans = [Span(text, variant, settings=(("colour", "muted"),) * part.code)]
            else:  # Markdown has read the stars and the lists; icons and settings are left
                spans = read_markup(re.sub(r"[\\*]", r"\\\g<0>", text), variant, self.look.has_icon)
            for span in spans:
                try:
                    stretch = stretch_of(
                        v, span._replace(role=ICON * (span.role == ICON)), Wording(text, style)
                    )
                except Mistake as mistake:
                    self.findings.append(mistake.at(part.at))
                    continue
                if stretches and not stretch.role and stretches[-1][1:] == stretch[1:]:
                    stretch = stretch._replace(text=stretches.pop().text + stretch.text)
                stretches.append(stretch)
        return stretches

    def _lines(self, parts: Sequence[Words | Figure], at: Location, manner: Manner) -> list[Strip]:
        def place_of(about: str) -> Location:
            return next((p.at for p in parts if isinstance(p, Words) and about in p.text), at)

        stretches, style = self._stretches(parts, at, manner), manner.style
        text = Text(stretches, style)
        self.findings.extend(text.findings(place_of))
        setting = text.fitted(manner.width)
        if not setting:  # as an address may be, a word is wider than the line
            longest = max(1, int(manner.width / manner.em))
            setting = Text([_breakable(each, longest) for each in stretches], style).fitted(manner.width)
        if not setting:
            raise Mistake("text-overflow", "there is no room on the line for this text", "Use a larger page.")
        pictures = [each for part in parts if isinstance(part, Figure) for each in part.shown]
        artist, strips = _Artist(self, pictures, place_of), []
        for number, row in enumerate(setting.rows):
            height = row.scale * style.leading * manner.em
            line = Setting(setting.size, [row._replace(middle=row.scale * style.leading / 2)])
            shapes = placed(line, Frame(0, 0, manner.width, height), style, artist)
            # Neither the first line nor the last is left alone on a page.
            keeps = number < len(setting.rows) - 1 and number in (0, len(setting.rows) - 2)
            strips.append(Strip(height, tuple(shapes), at, keeps=keeps))
        return strips


def _widest(setting: Setting) -> float:
    return max((row.line.width for row in setting.rows), default=0.0)


def _breakable(stretch: Stretch, longest: int) -> Stretch:
    def parted(word: re.Match[str]) -> str:
        return "\u200b".join(unicode.letters(word[0]))

    return (
        stretch
        if stretch.role
        else stretch._replace(text=re.sub(f"[^ \n]{{{longest},}}", parted, stretch.text))
    )


@dataclass
class _Artist:
    setter: Typesetter
    pictures: Sequence[Shown]
    place_of: Callable[[str], Location]

    def _values(self, about: str) -> Values:
        v = values_at(Map(self.place_of(about)), self.setter.look)
        v.findings = self.setter.findings
        return v

    def icon(self, name: str, frame: Frame, colour: Colour) -> Shape:
        if not name.startswith(_AMONG_WORDS):
            return picture_shapes.placed_icon(self._values(f":{name}:"), name, frame, colour)
        shown = self.pictures[int(name[1:])]
        width, height = (side * _IN_A_LINE * frame.w / max(shown.size) for side in shown.size)
        fitted = Frame(frame.x + (frame.w - width) / 2, frame.y + (frame.h - height) / 2, width, height)
        return Group(tuple(shown.drawn(self._values(""), fitted)))

    def glyph(self, font: Font, glyph: int, text: str, origin: Frame, colour: Colour) -> list[Shape]:
        return picture_shapes.placed_glyph(self._values(text), font, glyph, text, origin, colour)
