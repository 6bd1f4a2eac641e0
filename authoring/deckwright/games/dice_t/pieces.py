"""What Dice-T prints."""

from deckwright.core.pieces import Deck, Later, Piece
from deckwright.games.dice_t.fields import card_fields, face_fields
from deckwright.games.dice_t.leaflet import leaflet_fields
from deckwright.games.dice_t.model import DiceT
from deckwright.rules.word_games import own_list_pages, prints_anywhere

_SUBTOTAL_AFTER = 5  # rounds


def decks(game: DiceT) -> list[Deck]:
    setup, at = game.setup, game.at
    cards = [
        Piece(
            card.id,
            card_fields(game, card),
            card.at,
            front="crossword" if card.grid else "special",
            back="card-back",
            count=card.count,
        )
        for card in game.cards
    ]
    dice = [
        Piece(
            f"player-{player}-die-{die}",
            {"player": player, "die": die},
            record.at,
            front="sticker",
            faces=[face_fields(game, letter) for letter in letters],
            player=player,
        )
        for player in range(1, setup.most + 1)
        for die, (letters, record) in enumerate(zip(game.dice, game.die_records, strict=True), 1)
    ]
    table = {"fewest": setup.fewest, "most": setup.most, "rounds": setup.rounds, "dice": len(game.dice)}
    pad = table | {"subtotal_after": _SUBTOTAL_AFTER}
    # A reroll only borrows a slip, so one spare for each player is enough.
    slips = setup.most * (setup.rounds + game.rerolls)
    slip = Piece("roll", {"rerolls": game.rerolls}, at, front="roll-slip", count=slips)
    # Players who are held to a list need it on the table.
    words = (
        own_list_pages(game.source, at) if game.source.only_listed and prints_anywhere(game.source) else []
    )
    fields = Later(lambda: table | leaflet_fields(game) | {"list_follows": bool(words)})
    leaflet = Piece("rules", fields, at, front="rules")
    return [
        Deck("rules", "rulebook", [leaflet, *words]),
        Deck("cards", "cards", cards),
        Deck("dice", "dice", dice, slip=slip),
        Deck("score-pad", "score-pad", [Piece("score-pad", pad, at, front="score-pad")]),
    ]
