import pytest

from deckwright import render
from one_card import PAGE
from support import found


@pytest.fixture
def printed(game, tmp_path):
    """Prints cards with a layout of these shapes, and expects no finding but the `warned`."""

    def print_them(*shapes, cards="- {name: Fox}", top="", settings="", files=None, warned=(), **options):
        layout = top + "\nshapes:\n" + "".join(f"- {{{shape}}}\n" for shape in shapes)
        own = {"+game.yaml": PAGE + settings, "cards.yaml": cards, "layouts/cards.yaml": layout}
        output = render(game(None, own | (files or {})), tmp_path / "out", only=["cards"], **options)
        assert found(output) == list(warned)
        return output.files[0]

    return print_them
