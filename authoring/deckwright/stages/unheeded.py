"""Print settings and options that change nothing in this game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from deckwright.core.findings import Finding, warning
from deckwright.core.pieces import Deck
from deckwright.core.wording import listed, quoted
from deckwright.output.settings import PrintSettings
from deckwright.pieces.form import DrawnDeck
from deckwright.pieces.kinds import FORMS, SETTINGS
from deckwright.pieces.settings import DEFAULTS
from deckwright.project.game import Game

# The guide follows these, if nothing else does.
OF_ANY_SHEET = frozenset({"paper", "margin", "backs", "low_ink"})


def unheeded(
    game: Game,
    sources: Sequence[Deck],
    drawn: Sequence[DrawnDeck],
    settings: PrintSettings,
    options: Mapping[str, Any],
) -> Iterator[Finding]:
    """Of game.yaml's, only a kind's own that isn't at its default: a starter's lines are no mistake."""
    decks = [*sources, *(Deck(kind, kind, ()) for kind in game.plugin.handouts)]
    heeded = OF_ANY_SHEET.union(
        *(form.heeded(deck, settings) for deck in decks for form in FORMS if form.kind == deck.kind)
    )
    typed, kinds = game.content.settings.section("print"), {deck.kind for deck in decks}
    for key in (option.name for option in SETTINGS if option.name in typed and option.name not in heeded):
        owners = _owners(key)
        if game.printing.of_kinds[key] != DEFAULTS.of_kinds[key] and kinds.isdisjoint(owners):
            message = f"{quoted(key)} does nothing in this game: it is for {listed(owners, 'or')}"
            yield warning(
                "unused-setting", typed.where_key(key), message, "Remove it, or add a deck of that kind."
            )
    yield from idle_options(game, options, heeded, drawn, "this game")


def idle_options(
    game: Game, options: Mapping[str, Any], heeded: frozenset[str], drawn: Sequence[DrawnDeck], what: str
) -> Iterator[Finding]:
    for key, value in options.items():
        if value is not None and key not in heeded and not (key == "picture_dpi" and _has_pictures(drawn)):
            message = f"--{'no-' * (value is False)}{key.replace('_', '-')} does nothing for {what}"
            yield warning("unused-setting", game.content.settings.at, message, _remedy(key, drawn))


def _remedy(key: str, drawn: Sequence[DrawnDeck]) -> str:
    """With the reason, where the decks show one."""
    owners = _owners(key)
    decks = [deck.source for deck in drawn if not owners or deck.source.kind in owners]
    if owners and not decks:
        return f"It is for {listed(owners, 'or')}. Leave it out."
    if ("size" in key or key == "card") and any(deck.size for deck in decks):
        return "Leave it out. A deck's own size goes before a flag's."
    return "Leave it out."


def _owners(key: str) -> list[str]:
    return list(dict.fromkeys(form.kind for form in FORMS if any(each.name == key for each in form.settings)))


def _has_pictures(drawn: Sequence[DrawnDeck]) -> bool:
    from deckwright.output.picture_sizes import needs_of

    faces = {face for deck in drawn for each in deck.pieces for face in (each.front, each.back) if face}
    return bool(needs_of(faces))
