"""Every kind that a game may declare; and every form of every kind, in the order of print-and-play.pdf."""

from deckwright.pieces import board, box, cards, dice_entries, rulebook, score_pad, tokens
from deckwright.pieces.dice import Stickers
from deckwright.pieces.form import Form
from deckwright.pieces.handouts import Answers, Worksheets
from deckwright.pieces.paper_dice import PaperDice
from deckwright.pieces.rolls import Rolls

KINDS = {each.KIND.name: each.KIND for each in (cards, tokens, dice_entries, board, score_pad, rulebook, box)}
USUAL = cards.KIND
FORMS: tuple[Form, ...] = (
    rulebook.Rulebook(),
    cards.Cards(),
    tokens.Tokens(),
    board.Board(),
    Rolls(),
    Stickers(),
    PaperDice(),
    score_pad.ScorePad(),
    box.TuckBoxes(),
    Worksheets(),
    Answers(),
)
PRINT_AND_PLAY = "print-and-play"  # the part that holds all the others
PARTS = (*(form.name for form in FORMS), PRINT_AND_PLAY)
SETTINGS = {option: read for form in FORMS for option, read in form.settings.items()}
