"""The list of every kind that a game may declare, and of every form in which a kind is printed."""

from deckwright.output.forms import Form
from deckwright.pieces import board, box, cards, dice, handouts, rulebook, score_pad, tokens

KINDS = {each.KIND.name: each.KIND for each in (cards, tokens, dice, board, score_pad, rulebook, box)}
DEFAULT_KIND = cards.KIND  # of a deck that names none
HANDOUTS = (handouts.Worksheets(), handouts.Answers())
# In the order of print-and-play.pdf.
FORMS: tuple[Form, ...] = (
    rulebook.Rulebook(),
    cards.Cards(),
    tokens.Tokens(),
    board.Board(),
    dice.RollSlips(),
    dice.Stickers(),
    dice.PaperDice(),
    score_pad.ScorePad(),
    box.TuckBox(),
    *HANDOUTS,
)
PRINT_AND_PLAY = "print-and-play"  # the part that holds all the others
PARTS = (*(form.name for form in FORMS), PRINT_AND_PLAY)
SETTINGS = {option: read for form in FORMS for option, read in form.settings.items()}


def list_forms(kind: str) -> list[Form]:
    """Return the forms in which a kind is printed. An unknown kind has none."""
    return [form for form in FORMS if form.kind == kind]
