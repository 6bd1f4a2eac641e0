"""Which keys of a check go together. A schema could say so, but not in words that a designer can act on."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from deckwright.core.advice import yaml_text
from deckwright.core.errors import refusal
from deckwright.core.findings import Finding
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import quoted

# By the key that makes a check of this kind: the keys that it takes, beside name, deck and accept.
_KINDS = {
    "draw": ("draw", "where", "want", "odds"),
    "roll": ("roll", "want", "odds"),
    "refers": ("refers", "to", "where"),
    "sum": ("sum", "total", "count", "where", "each"),
    "count": ("count", "where", "each"),
}
_COMMON = ("name", "deck", "accept")
_WANT = "want: [{where: {type: land}, min: 2}]"
# A key, the one that it needs, and how that is written.
_PAIRS = (
    ("draw", "want", _WANT),
    ("roll", "want", "want: [{sum: damage, min: 5}]"),
    ("refers", "to", "to: DECK"),
    ("to", "refers", "refers: FIELD"),
    ("sum", "total", "total: {min: 40, max: 60}"),
    ("total", "sum", "sum: FIELD"),
)


def kind_of(check: Map) -> str:
    """Refuses one that lacks a key, or has one that would do nothing."""
    kind = next((kind for kind in _KINDS if kind in check), None)
    for key, needed, example in _PAIRS:
        if key in check and needed not in check and (kind in (None, "count") or key in _KINDS[kind or ""]):
            message = f"with {quoted(key)}, this check needs {quoted(needed)} too"
            raise refusal("missing-key", check.where_key(key), message, f"Add it, as in `{example}`.")
    if kind is None:
        remedy = (
            "Add count, as in `count: 13`; or sum and total; or refers and to; or draw or roll, with want."
        )
        raise refusal("missing-key", check.at, "this check doesn't say what must hold", remedy)
    for key in check:
        if key not in (*_COMMON, *_KINDS[kind]):
            belongs = "want" in check and key in ("where", "sum", "total", "count")
            remedy = f"Move it into want, as in `{_WANT}`." if belongs else "Make it a check of its own."
            message = f"{quoted(key)} does nothing in a check with {quoted(kind)}"
            raise refusal("unknown-key", check.where_key(key), message, remedy)
    return kind


def require_sound_want(want: Map) -> None:
    if not want:
        raise refusal("missing-key", want.at, "this want is empty", f"Say what is wanted, as in `{_WANT}`.")
    exactly, other = ("total", "count") if "sum" in want else ("count", "total")
    if other in want:
        message = f"{quoted(other)} does nothing {'with' if 'sum' in want else 'without'} sum"
        raise refusal("unknown-key", want.where_key(other), message, f"Write {exactly}, or min and max.")
    if exactly in want and ("min" in want or "max" in want):
        message = f"{quoted(exactly)} and min or max both say how much is wanted"
        raise refusal("duplicate-key", want.where_key(exactly), message, "Keep one.")


def with_advice(findings: list[Finding], typed: Any) -> list[Finding]:
    """The schema's findings about `checks` as typed, with better remedies for what designers often write."""
    advice = dict(_advice(typed)) if findings else {}
    return [
        replace(each, remedy=advice[each.at])
        if each.code in ("unknown-key", "wrong-type") and each.at in advice and "Did you" not in each.remedy
        else each
        for each in findings
    ]


def _advice(typed: Any) -> Iterator[tuple[Location, str]]:
    for check in _mappings(typed):
        within = next((key for key, sign in (("odds", "want"), ("total", "sum")) if sign in check), "count")
        for key in check:
            yield check.where_key(key), _for_key(key, check[key], within)
        if isinstance(check.get("roll"), Seq):
            yield check.where("roll"), "Give each die's name and how many, as in `roll: {red: 2, blue: 1}`."
        for want in _mappings(check.get("want")):
            yield from ((want.where_key(key), _for_key(key, want[key], "")) for key in want)


def _for_key(key: str, value: Any, within: str) -> str:
    pair = f"{yaml_text(key)}: {yaml_text(value) if isinstance(value, str) else '…'}"
    if key in ("min", "max"):
        return f"Put it under {within}, as in `{within}: {{{pair}}}`."
    if key.lower() in ("chance", "probability", "percent"):
        return 'Did you mean "odds"?'
    return f"If it is a field of the deck, write `where: {{{pair}}}`. Otherwise remove it."


def _mappings(items: Any) -> list[Map]:
    return [item for item in items if isinstance(item, Map)] if isinstance(items, Seq) else []
