from contextlib import ExitStack

import pytest

from installed import chromium
from previews import Desk, serving, showing


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def preview(browser, game):
    """A game's folder, and its page."""
    with ExitStack() as stack:

        def start(base=None, files=None, flags=(), **options):
            folder = game(base, files)
            address = stack.enter_context(serving(folder, *flags))
            return folder, stack.enter_context(showing(browser, address, **options))

        yield start


@pytest.fixture
def desk(game):
    """Opens a game, made as `game` makes one, in the preview's editor."""
    opened = []

    def open_one(base=None, files=None, **options):
        opened.append(Desk(game(base, files, f"game-{len(opened)}"), **options))
        return opened[-1]

    yield open_one
    for each in opened:
        each.session.close()
