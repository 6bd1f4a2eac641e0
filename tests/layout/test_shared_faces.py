"""Faces that draw other layouts are shared when they come out the same, and only then."""

import pytest

import deckwright
from deckwright.core import limits
from support import CONTENT, found, page_texts


def test_each_starter_deck_has_one_back(tmp_path):
    files = deckwright.export(CONTENT / "tidbit", "png", tmp_path, dpi=10).files
    assert sorted(file.name for file in files if file.name.endswith("-back.png")) == [
        "themes-back.png",
        "tiebreakers-back.png",
        "tiles-back.png",
    ]


@pytest.mark.parametrize(
    ("outer", "inner"),
    [
        ("{type: layout, name: middle}", "{{ house }}"),
        ("{type: layout, name: middle, let: {house: hidden}}", "{{ HOUSE }}"),
        ("{type: layout, name: middle}", "{{ card.house }}"),
        ("{type: layout, name: \"{{ 'middle' }}\"}", "{{ house }}"),
        ("{type: group, shapes: [{type: layout, name: middle, with: {own: '{{ house }}'}}]}", "{{ own }}"),
    ],
)
def test_a_field_reaches_a_layout_two_deep(game, tmp_path, outer, inner):
    files = {
        "cards.yaml": "- {name: A, house: red}\n- {name: B, house: blue}\n- {name: C, house: red}",
        "layouts/card-back.yaml": f"shapes: [{outer}]",
        "layouts/middle.yaml": "shapes: [{type: layout, name: inner}]",
        "layouts/inner.yaml": f"shapes: [{{type: text, x: 9, y: 9, text: '{inner}'}}]",
    }
    [file] = deckwright.export(game(None, files), "pdf", tmp_path / "out").files
    assert page_texts(file) == ["A", "red", "B", "blue", "C", "red"]


def test_a_deck_on_course_for_too_many_shapes_is_stopped(game, monkeypatch):
    monkeypatch.setattr(limits, "DECK_SHAPES", 10_000)
    files = {
        "cards.yaml": "".join(f"- {{name: {n}}}\n" for n in range(50)),
        "layouts/card.yaml": "shapes: [{type: box, repeat: 3000, x: '{{ name }}'}]",
    }
    assert found(deckwright.check(game(None, files))) == [("limit", "card.yaml", 1)]
