"""Every form of every kind, in the order of print-and-play.pdf."""

from deckwright.pieces.cards import Cards
from deckwright.pieces.dice import PaperDice, Stickers
from deckwright.pieces.form import Form
from deckwright.pieces.handouts import Answers, Worksheets
from deckwright.pieces.rolls import Rolls
from deckwright.pieces.rulebook import Rulebook
from deckwright.pieces.score_pad import ScorePad
from deckwright.pieces.tokens import Tokens

FORMS: tuple[Form, ...] = (
    Rulebook(),
    Cards(),
    Tokens(),
    Rolls(),
    Stickers(),
    PaperDice(),
    ScorePad(),
    Worksheets(),
    Answers(),
)
PRINT_AND_PLAY = "print-and-play"  # the part that holds all the others
PARTS = (*(form.name for form in FORMS), PRINT_AND_PLAY)
SETTINGS = {option: read for form in FORMS for option, read in form.settings.items()}
