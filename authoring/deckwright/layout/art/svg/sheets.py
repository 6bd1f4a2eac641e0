"""An SVG's style sheets, as the flat list of rules that hold when it is printed."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

import cssselect2
import tinycss2

from deckwright.core import limits
from deckwright.core.budget import Budget
from deckwright.layout.art.svg import properties, tree
from deckwright.layout.art.svg.tree import make_limit_mistake, make_mistake

FontFace = dict[str, str]  # the descriptors of an @font-face; "data" is its data: address, or blank

_MAX_LAYERS = 8  # within each other; what lies deeper is in doubt
# Such a sheet can't restyle anything, and a font that is then lacking gets its own warning.
_GOOGLE_FONTS = re.compile(r"""\s*(url\(\s*)?['"]?(https?:)?//fonts\.googleapis\.com/css""")
_IDLE_RULES = re.compile(r"(-\w+-)?(keyframes|viewport)|page|starting-style|counter-style|view-transition")
_TRUE_OF_PAPER = re.compile(
    r"all|print|color|prefers-color-scheme(:light)?|prefers-[a-z-]+:no-preference"
    r"|(forced-colors|inverted-colors|(any-)?(hover|pointer)):none"
)
_FALSE_OF_PAPER = re.compile(
    r"screen|speech|tv|handheld|projection|monochrome|(prefers-|forced-|inverted-|-ms-|(any-)?(hover|pointer)).*"
)
_UNKNOWN_PART = re.compile(r"::?[a-z][\w-]*+(\([^()]*+\))?|\[[^][]*+]")
_NAMESPACE = re.compile(r"[\w-]{1,40}\|(?!=)")
_NEEDS_UNIT = re.compile(rf"(font-size|width|height|[a-z]+-spacing):(?![0.]+$)(?>{tree.NUMBER})")
_parse_block = partial(tinycss2.parse_blocks_contents, skip_comments=True)


class Declaration(NamedTuple):
    """One property's value, and the line of the SVG that gives it."""

    key: str
    value: str
    important: bool = False
    line: int = 0
    condition: str = ""  # the at-rule or selector around it, if we can't tell whether that holds
    layer: tuple[int, ...] = ()  # the number of each @layer that it is within


class Rule(NamedTuple):
    """Declarations, and the selectors of the elements that they are for."""

    selectors: str
    declarations: list[Declaration]


def read_style_sheets(root: Any, name: str) -> tuple[list[Rule], list[FontFace]]:
    """Return the rules of all an SVG's `style` elements, and its @font-faces."""
    reader = _SheetReader(name)
    try:
        for style in root.iter(tree.qualify("style")):
            if style.get("type", "").lower() in ("", "text/css"):
                reader.read_sheet(style)
    except RecursionError:
        raise make_limit_mistake(name, "nests its styles too deeply") from None
    return reader.rules, reader.font_faces


class _SheetReader:
    """Gathers rules and font faces. Nested rules are written out, and those for screens are left out."""

    def __init__(self, name: str) -> None:
        self.rules: list[Rule] = []
        self.font_faces: list[FontFace] = []
        self._name, self._lines_above = name, 0
        self._layer: tuple[int, ...] = ()
        self._layer_numbers: dict[tuple[tuple[int, ...], str], int] = {}  # by outer layer and name
        self._data: list[str] = []  # embedded fonts, which are long and would only slow the parser
        cause = f"has over {limits.SVG_STYLES:,} characters of style sheets"
        self._budget = Budget(limits.SVG_STYLES, refusal=partial(make_limit_mistake, name, cause))

    def read_sheet(self, style: Any) -> None:
        def set_aside(match: re.Match[str]) -> str:
            self._data.append(match[1])
            return f"url(data:{len(self._data) - 1})" + "\n" * match[0].count("\n")

        text = re.sub(r"""url\(\s*['"]?(data:[^'")]*)['"]?\s*\)""", set_aside, style.text or "")
        media = style.get("media", "").strip() or "all"
        self._budget.spend(len(text) + len(media))
        self._lines_above = int(style.get(tree.LINE)) - 1
        if (holds := _evaluate(tinycss2.parse_component_value_list(media), _test_medium)) is not False:
            items = tinycss2.parse_stylesheet(text, skip_comments=True)
            self._read_block(items, "", "" if holds else f"@media {media}")

    def _read_block(self, items: Iterable[Any], selectors: str, condition: str) -> None:
        """Read what is between braces. `selectors` are those of the rule that it is within, if any."""
        declarations: list[Declaration] = []
        for item in items:
            if item.type == "declaration" and selectors:
                if not self.rules or self.rules[-1].declarations is not declarations:
                    self.rules.append(Rule(selectors, declarations := []))
                value, line = _serialise(item.value), self._lines_above + item.source_line
                if not _NEEDS_UNIT.fullmatch(f"{item.name}:{value}"):  # though it needn't in an attribute
                    for each in properties.expand_shorthand(item.name, value):
                        declarations.append(Declaration(*each, item.important, line, condition, self._layer))
            elif item.type == "qualified-rule":
                self._read_block(_parse_block(item.content), self._nest(item.prelude, selectors), condition)
            elif item.type == "at-rule":
                self._read_at_rule(item, selectors, condition)

    def _read_at_rule(self, rule: Any, selectors: str, condition: str) -> None:
        keyword, head = rule.lower_at_keyword, _serialise(rule.prelude)
        if keyword == "import" and not _GOOGLE_FONTS.match(head):
            cause = "imports a style sheet from outside itself"
            raise make_mistake(self._name, cause, "outside-folder", "Remove the @import.")
        items = _parse_block(rule.content or [])
        if keyword == "layer" and len(outer := self._layer) + head.count(".") < _MAX_LAYERS:
            numbers = self._layer_numbers
            for name in head.split(","):
                self._layer = outer
                for part in (name.strip() or str(len(numbers))).split("."):
                    self._layer += (numbers.setdefault((self._layer, part), len(numbers)),)
            self._read_block(items, selectors, condition)
            self._layer = outer
        elif keyword == "font-face":
            face = {each.lower_name: _serialise(each.value) for each in items if each.type == "declaration"}
            places = map(int, re.findall(r"url\(data:(\d{1,6})\)", face.get("src", "")))
            data = next((self._data[n] for n in places if n < len(self._data)), "")
            self.font_faces.append(face | {"data": data})
        elif keyword in ("media", "supports"):
            holds = _evaluate(rule.prelude, _test_medium if keyword == "media" else _test_support)
            if holds is not False:
                self._read_block(items, selectors, condition if holds else f"@{keyword} {head}")
        elif keyword == "property":
            line = self._lines_above + rule.source_line
            self.rules.append(Rule(":root", [Declaration("--", "", True, line, f"@property {head}")]))
        elif not _IDLE_RULES.fullmatch(keyword):
            self._read_block(items, selectors, f"@{keyword} {head}")

    def _nest(self, prelude: list[Any], outer: str) -> str:
        """Return a nested rule's selectors in full: `& rect` within `.a` is `.a rect`."""
        if not outer:
            return _serialise(prelude).replace("&", ":root")
        written = []
        for own in map(_serialise, properties.split_at_commas(prelude)):
            own = own if "&" in own else f"& {own}"
            self._budget.spend(len(outer) * own.count("&"))
            # `:is` is always right, but slow to match.
            is_plain = "," not in outer and own.rfind("&") == 0
            written.append(own.replace("&", outer if is_plain else f":is({outer})"))
        return ",".join(written)


def _serialise(tokens: list[Any]) -> str:
    # Token by token, since tinycss2 would put a comment between some, as in `2n+1`.
    return "".join(token.serialize() for token in tokens).strip()


def _evaluate(tokens: list[Any], test: Callable[[str], bool | None]) -> bool | None:
    """Say whether the condition of an @media or @supports holds, or return None if we can't tell."""
    if any(token == ":" for token in tokens):
        return test(re.sub(r"\s*:\s*", ":", " ".join(_serialise(tokens).lower().split())))
    if len(choices := properties.split_at_commas(tokens)) > 1:
        words, terms = {"or"}, [_evaluate(each, test) for each in choices]
    else:
        words = {token.lower_value for token in tokens if token.type == "ident"}
        terms = [
            _evaluate(token.content, test) if token.type == "() block" else test(token.serialize().lower())
            for token in tokens
            if token.serialize().strip().lower() not in ("", "and", "or", "not", "only")
        ]
    decisive = "or" in words  # one True settles an "or", and one False an "and"
    if decisive not in terms and None in terms:
        return None
    return (any(terms) if decisive else all(terms)) != ("not" in words)


def _test_medium(feature: str) -> bool | None:
    if _TRUE_OF_PAPER.fullmatch(feature):
        return True
    return False if _FALSE_OF_PAPER.fullmatch(feature) else None


def _test_support(declaration: str) -> bool | None:
    key, _, value = declaration.partition(":")
    return True if properties.translate(key, value) else None  # a browser may know more than we do


def compile_rule(rule: Rule) -> list[tuple[Any, list[Declaration]]]:
    """Return each of a rule's selectors, compiled, with the declarations for what it matches.

    A browser may know a selector that we don't. What the rest of that one matches is then in doubt.
    """
    doubted = [each._replace(condition=rule.selectors) for each in rule.declarations]
    if not (selectors := _compile(rule.selectors)):
        wider = _UNKNOWN_PART.sub(f"[{tree.LINE}]", _NAMESPACE.sub("", rule.selectors))  # all have a line
        return [(each, doubted) for each in _compile(wider)]
    return [
        (each, doubted if each.pseudo_element else rule.declarations)
        for each in selectors
        if each.pseudo_element in (None, "first-letter", "first-line")  # an SVG has none of the others
    ]


def _compile(selectors: str) -> list[Any]:
    try:
        return list(cssselect2.compile_selector_list(selectors))
    except (cssselect2.SelectorError, RuntimeError, SyntaxError, MemoryError):
        return []
