"""What Tidbit prints."""

from deckwright.core.located import Map
from deckwright.core.pieces import Deck, Later, Piece
from deckwright.games.tidbit.examples import cased
from deckwright.games.tidbit.leaflet import leaflet_fields
from deckwright.games.tidbit.model import Tidbit
from deckwright.games.tidbit.tiebreakers import Tiebreaker
from deckwright.rules.interface import Record
from deckwright.words.folding import in_order

TOKENS = 3  # for each player
_TURNABLE = [*"bdnpqu"]  # each reads as another from across the table


def decks(game: Tidbit) -> list[Deck]:
    setup = game.setup
    tiles, seen = [], dict[str, int]()
    for tile in game.tiles:
        seen[tile.text] = seen.get(tile.text, 0) + 1
        name = tile.text if seen[tile.text] == 1 else f"{tile.text}-{seen[tile.text]}"
        fields: Record = {
            "text": cased(game, tile.text),
            "choices": [cased(game, each) for each in tile.choices],
        }
        fields["underline"] = game.lower_case and fields["text"] in _TURNABLE
        tiles.append(_card("tile", name, fields, tile.record, tile.count))
    themes = [_card("theme", t.name, _named(t.record), t.record, t.count) for t in game.themes]
    tiebreakers = [
        _card("tiebreaker", t.name, _named(t.record) | _test(game, t), t.record, t.count)
        for t in game.tiebreakers
    ]
    tokens = [
        Piece(f"player-{n}", {"player": n}, game.at, front="token", count=TOKENS)
        for n in range(1, setup.most + 1)
    ]
    table = {"fewest": setup.fewest, "most": setup.most, "rounds": setup.rounds}
    return [
        Deck(
            "rules",
            "rulebook",
            [Piece("rules", Later(lambda: table | leaflet_fields(game)), game.at, front="rules")],
        ),
        Deck("tiles", "cards", tiles),
        Deck("themes", "cards", themes),
        Deck("tiebreakers", "cards", tiebreakers),
        Deck("tokens", "tokens", tokens),
    ]


def _card(layout: str, name: str, fields: Record, record: Map, count: int) -> Piece:
    fields = fields | {"set": record.get("set", "")}
    return Piece(name, fields, record.at, front=layout, back=f"{layout}-back", count=count)


def _named(record: Map) -> Record:
    return {key: record.get(key, "") for key in ("name", "hint", "icon")}


def _test(game: Tidbit, tiebreaker: Tiebreaker) -> Record:
    fields: Record = {key: tiebreaker.record.get(key, "") for key in ("measure", "prefer", "letters")}
    if tiebreaker.measure == "letter-values":
        worth = tiebreaker.worth
        letters = in_order(sorted(worth), game.folding.language)
        fields["worth"] = [
            {"value": value, "letters": [cased(game, letter) for letter in letters if worth[letter] == value]}
            for value in sorted(set(worth.values()), reverse=True)
        ]
    return fields
