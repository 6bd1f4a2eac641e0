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

# Such a sheet can't restyle anything, and a font that is then lacking gets its own warning.
_GOOGLE_FONTS = re.compile(r"""\s*(url\(\s*)?['"]?(https?:)?//fonts\.googleapis\.com/css""")
_IDLE_RULES = re.compile(r"(-\w+-)?(keyframes|viewport)|page|starting-style|counter-style|view-transition")
_TRUE_OF_PAPER = re.compile(
    r"all|print|color|prefers-color-scheme:light|prefers-[a-z-]+:no-preference"
    r"|(forced-colors|inverted-colors|(any-)?(hover|pointer)):none"
)
_FALSE_OF_PAPER = re.compile(
    r"screen|speech|tv|handheld|projection|monochrome|(prefers-|forced-|inverted-|-ms-|(any-)?(hover|pointer)).*"
)
_PSEUDO_OR_NAMESPACE = re.compile(r"::?[a-z][\w-]*+(\([^()]*+\))?|[\w-]{1,40}\|(?!=)")


class Declaration(NamedTuple):
    """One property's value, and the line of the SVG that gives it."""

    key: str
    value: str
    important: bool = False
    line: int = 0
    doubt: str = ""  # the at-rule or selector around it, if we can't tell whether that holds


class Rule(NamedTuple):
    """Declarations, and the selectors of the elements that they are for."""

    selectors: str
    declarations: list[Declaration]


def read_style_sheets(root: Any, name: str) -> tuple[list[Rule], list[FontFace]]:
    """Return the rules of all an SVG's `style` elements, and its @font-faces."""
    reader = _SheetReader(name)
    try:
        for style in root.iter(tree.qualify("style")):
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

    def _read_block(self, items: Iterable[Any], selectors: str, doubt: str) -> None:
        """Read what is between braces. `selectors` are those of the rule that it is within, if any."""
        rule = None
        for item in items:
            if item.type == "declaration" and selectors:
                if rule is None:
                    self.rules.append(rule := Rule(selectors, []))
                key, line = item.name, self._lines_above + item.source_line
                for each in properties.expand_shorthand(key, _serialise(item.value)):
                    rule.declarations.append(Declaration(*each, item.important, line, doubt))
            elif item.type == "qualified-rule":
                own = self._nest(item.prelude, selectors) if selectors else _serialise(item.prelude)
                self._read_block(_parse_block(item), own, doubt)
                rule = None
            elif item.type == "at-rule":
                self._read_at_rule(item, selectors, doubt)
                rule = None

    def _read_at_rule(self, rule: Any, selectors: str, doubt: str) -> None:
        keyword, head = rule.lower_at_keyword, _serialise(rule.prelude)
        if keyword == "import" and not _GOOGLE_FONTS.match(head):
            cause = "imports a style sheet from outside itself"
            raise make_mistake(self._name, cause, "outside-folder", "Remove the @import.")
        if rule.content is None or _IDLE_RULES.fullmatch(keyword):
            return
        items = _parse_block(rule)
        if keyword == "font-face":
            face = {each.lower_name: _serialise(each.value) for each in items if each.type == "declaration"}
            numbers = map(int, re.findall(r"url\(data:(\d{1,6})\)", face.get("src", "")))
            data = next((self._data[n] for n in numbers if n < len(self._data)), "")
            self.font_faces.append(face | {"data": data})
        elif keyword in ("media", "supports"):
            holds = _evaluate(rule.prelude, _test_medium if keyword == "media" else _test_support)
            if holds is not False:
                self._read_block(items, selectors, doubt if holds else f"@{keyword} {head}")
        else:
            self._read_block(items, selectors or ("*" if keyword == "property" else ""), f"@{keyword} {head}")

    def _nest(self, prelude: list[Any], outer: str) -> str:
        """Return a nested rule's selectors in full: `& rect` within `.a` is `.a rect`."""
        written = []
        for own in map(_serialise, properties.split_at_commas(prelude)):
            own = own if "&" in own else f"& {own}"
            self._budget.spend(len(outer) * own.count("&"))
            # `:is` is always right, but slow to match.
            is_plain = "," not in outer and own.rfind("&") == 0
            written.append(own.replace("&", outer if is_plain else f":is({outer})"))
        return ",".join(written)


def _parse_block(rule: Any) -> list[Any]:
    return list(tinycss2.parse_blocks_contents(rule.content, skip_comments=True))


def _serialise(tokens: list[Any]) -> str:
    # Token by token, since tinycss2 would put a comment between some, as in `2n+1`.
    return "".join(token.serialize() for token in tokens).strip()


def _evaluate(tokens: list[Any], test: Callable[[str], bool | None]) -> bool | None:
    """Say whether the condition of an @media or @supports holds, or return None if we can't tell."""
    if len(choices := properties.split_at_commas(tokens)) > 1:
        return _combine([_evaluate(each, test) for each in choices], decisive=True)
    if any(token == ":" for token in tokens):
        return test(re.sub(r"\s*:\s*", ":", " ".join(_serialise(tokens).lower().split())))
    words = {token.lower_value for token in tokens if token.type == "ident"}
    terms = [
        _evaluate(token.content, test) if token.type == "() block" else test(token.serialize().lower())
        for token in tokens
        if token.serialize().strip().lower() not in ("", "and", "or", "not", "only")
    ]
    holds = _combine(terms, decisive="or" in words)
    return not holds if "not" in words and holds is not None else holds


def _combine(terms: list[bool | None], decisive: bool) -> bool | None:
    """Join terms by "or", where one True is decisive, or by "and", where one False is."""
    if decisive in terms:
        return decisive
    return None if None in terms else not decisive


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
    doubted = [each._replace(doubt=rule.selectors) for each in rule.declarations]
    if not (selectors := _compile(rule.selectors)):
        return [(each, doubted) for each in _compile(_PSEUDO_OR_NAMESPACE.sub(_match_any, rule.selectors))]
    return [
        (each, doubted if each.pseudo_element else rule.declarations)
        for each in selectors
        if each.pseudo_element in (None, "first-letter", "first-line")  # an SVG has none of the others
    ]


def _match_any(unknown: re.Match[str]) -> str:
    return "" if unknown[0].endswith("|") else f"[{tree.LINE}]"  # which every element has


def _compile(selectors: str) -> list[Any]:
    try:
        return list(cssselect2.compile_selector_list(selectors))
    except (cssselect2.SelectorError, RecursionError, SyntaxError, MemoryError):
        return []
