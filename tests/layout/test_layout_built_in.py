"""The built-in layouts are held to the rules of a designer's own, which each run takes on trust."""

import pytest

from deckwright import load, render
from deckwright.formats.folder import Folder
from deckwright.layout.library import Library
from support import CONTENT, GAMES, ROOT, run

HOMES = sorted(path.parent for path in (ROOT / "authoring/deckwright").glob("*/*/layouts"))


@pytest.mark.parametrize("home", HOMES, ids=lambda home: home.name)
def test_they_meet_the_schema_and_use_only_the_keys_of_each_type(home):
    findings = []
    library = Library(Folder(home), home, findings)
    assert findings == []
    assert {name for name, layout in library.own.items() if layout} == {
        path.stem for path in home.glob("layouts/*")
    }


@pytest.mark.parametrize(
    "base", [GAMES / "small-dice-t", GAMES / "small-tidbit", CONTENT / "plain"], ids=lambda path: path.name
)
@pytest.mark.trial
def test_copies_add_no_finding_and_print_the_same(game, tmp_path, base):
    folder = game(base)
    before = render(folder, tmp_path / "before", draft=True, paper_dice=True)
    # With a layout of that name, the deck called board would have a back.
    names = load(folder).library.shipped.keys() - {*load(folder).library.own, "board-back"}
    for name in names:
        run("layout", folder, name)
    after = render(folder, tmp_path / "after", draft=True, paper_dice=True)
    assert load(folder).library.own.keys() >= names
    assert after.findings == before.findings
    assert [file.read_bytes() for file in after.files] == [file.read_bytes() for file in before.files]
