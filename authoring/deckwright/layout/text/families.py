"""A font's four styles, each with its fallbacks, from the files and settings that a game gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from deckwright.layout.text.font_files import FontFile
from deckwright.layout.text.fonts import Font, Variant, font_of
from deckwright.layout.text.typefaces import Shared, Typeface

STYLES = ("regular", "bold", "italic", "bold_italic")
BOLD, ITALIC = 1, 2  # added up, they index a family

NOTO = ("NotoSans-Regular", "NotoSans-Bold", "NotoSans-Italic", "NotoSans-BoldItalic")
SYMBOLS = ("NotoSansSymbols2-Regular", "NotoSansMath-Regular", "NotoSansSymbols-Regular")
_NUNITO = ("Nunito-Medium", "Nunito-ExtraBold", "Nunito-MediumItalic", "Nunito-ExtraBoldItalic")
_BUILT_IN: dict[str, Sequence[Sequence[str]]] = {
    "display": [("Lexend-Bold", _NUNITO[1], NOTO[1])] * 2 + [(_NUNITO[3], NOTO[3])] * 2,
    "body": list(zip(_NUNITO, NOTO, strict=True)),
}
_REGULAR, _SEMIBOLD, _BOLD = 400, 600, 700

Family = tuple[Typeface, ...]  # by STYLES


@dataclass(frozen=True)
class Cut:
    """How a designer wants their font, where its file leaves a choice."""

    weight: float | None = None
    bold_weight: float | None = None
    axes: Mapping[str, float] = field(default_factory=dict)
    features: Mapping[str, bool] = field(default_factory=dict)

    def weight_of(self, style: int) -> float:
        weight = self.weight or _REGULAR
        return self.bold_weight or max(_BOLD, weight + _BOLD - _REGULAR) if style & BOLD else weight


class _Wish(NamedTuple):
    weight: float
    italic: bool
    cut: Cut = Cut()


def shipped_families(shared: Shared) -> dict[str, Family]:
    def typeface(name: str, style: int) -> Typeface:
        wish = _Wish(_BOLD if name == "display" or style & BOLD else _REGULAR, bool(style & ITALIC))
        names = _BUILT_IN[name][style]
        return Typeface([*names, *_nearest_first(shared.files, wish), *SYMBOLS], names, shared)

    return {name: tuple(typeface(name, style) for style in range(len(STYLES))) for name in _BUILT_IN}


def own_family(
    files: Mapping[str, FontFile], cut: Cut, fallback: Sequence[FontFile], shared: Shared
) -> Family:
    """Its own `fallback` files come before Noto Sans, and the `shared` ones after it."""
    family = []
    for style, noto in enumerate(NOTO):
        wish = _Wish(cut.weight_of(style), bool(style & ITALIC), cut)
        own, others = _own(files, style, wish), _nearest_first(fallback, wish)
        # A style that the designer has no file for is set in Noto Sans, so that it still stands out.
        fonts: list[Font | str] = (
            [own, *others, noto] if own else [noto, _styled(files["regular"], wish, style), *others]
        )
        former = _before_shaping(files, style, fallback) if cut == Cut() else []
        family.append(Typeface([*fonts, *_nearest_first(shared.files, wish), *SYMBOLS], former, shared))
    return tuple(family)


def with_last_resorts(family: Family, files: Sequence[FontFile]) -> Family:
    wishes = (_Wish(Cut().weight_of(style), bool(style & ITALIC)) for style in range(len(STYLES)))
    return tuple(
        each.followed_by(_nearest_first(files, wish)) for each, wish in zip(family, wishes, strict=True)
    )


def _own(files: Mapping[str, FontFile], style: int, wish: _Wish) -> Font | None:
    """The designer's file for the style, or one that varies to it. For bold italic, either half will do."""
    given = [(each, files[name]) for each, name in enumerate(STYLES) if name in files and not each & ~style]
    for own, file in reversed(given):
        if not style & ~own & ~_varies_to(file):
            return _styled(file, wish, 0)
    return next((_styled(file, wish, style & ~own) for own, file in given if own), None)


def _varies_to(file: FontFile) -> int:
    heaviest = file.axes.get("wght", (0, 0))[1]
    return BOLD * (heaviest >= _SEMIBOLD) + ITALIC * ("ital" in file.axes or "slnt" in file.axes)


def _nearest_first(files: Sequence[FontFile], wish: _Wish) -> list[Font]:
    """In the order given; but where several are of one family, the one nearest in style leads them."""
    families = [file.family for file in files]

    def place(file: FontFile) -> tuple[int, bool, float]:
        return families.index(file.family), file.italic != wish.italic, abs(_weight(file, wish) - wish.weight)

    style = BOLD * (wish.weight >= _SEMIBOLD) + ITALIC * wish.italic
    return [_styled(file, wish._replace(cut=Cut()), style) for file in sorted(files, key=place)]


def _weight(file: FontFile, wish: _Wish) -> float:
    least, most = file.axes.get("wght", (file.weight, file.weight))
    return min(max(wish.weight, least), most)


def _styled(file: FontFile, wish: _Wish, imitate: int) -> Font:
    """As near to the wish as its axes go. As in a browser, the styles in `imitate` are made if need be."""
    axes, weight, italic = dict[str, float](), _weight(file, wish), file.italic
    if "wght" in file.axes:
        axes["wght"] = weight
    axes |= {tag: value for tag, value in wish.cut.axes.items() if tag in file.axes}
    if wish.italic and not italic and (italic := bool(_varies_to(file) & ITALIC)):
        axes |= {"ital": 1} if "ital" in file.axes else {"slnt": max(file.axes["slnt"][0], -14)}
    imitate *= not file.coloured
    thickened, slanted = bool(imitate & BOLD) and weight < _SEMIBOLD, bool(imitate & ITALIC) and not italic
    return font_of(file, Variant(tuple(axes.items()), tuple(wish.cut.features.items()), thickened, slanted))


def _before_shaping(
    files: Mapping[str, FontFile], style: int, fallback: Sequence[FontFile]
) -> list[FontFile | str]:
    """The files that release 1.0 would try, in its order; none if it would have refused one."""
    if not all(file.table("glyf") for file in (*files.values(), *fallback)):
        return []
    stand_ins = ("bold", "italic") if style == BOLD + ITALIC else ()
    own = next((files[name] for name in (STYLES[style], *stand_ins) if name in files), None)
    return [own, *fallback, NOTO[style]] if own else [NOTO[style], files["regular"], *fallback]
