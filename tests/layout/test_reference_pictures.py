"""What is printed looks as it did when someone last looked at it."""

import pytest
from PIL import ImageChops

from deckwright.core.shipped import load_shipped_schema
from deckwright.layout.art.icons import read_icon_outline
from deckwright.layout.library import list_shipped_layouts
from deckwright.output import pdf
from deckwright.rules.registry import load_built_in_rules
from reference_pictures import TOLERANCE, difference, draw_pictures, stored

STORED = stored()


@pytest.fixture(scope="module")
def pictures():
    return draw_pictures()


@pytest.mark.parametrize("name", sorted(STORED))
def test_it_looks_like_its_reference(pictures, name, tmp_path):
    pictures[name].save(now := tmp_path / "now.png")
    advice = f"compare {now} with {STORED[name]}; if the change is meant, run `make references`"
    assert difference(pictures[name], STORED[name]) <= TOLERANCE, advice


def test_every_built_in_layout_and_every_shape_has_one(pictures):
    files = [
        file for rules in load_built_in_rules().values() for file in list_shipped_layouts(rules.home).values()
    ]
    types = load_shipped_schema("layouts")["$defs"]["shape"]["properties"]["type"]["enum"]
    wanted = {f"{file.parent.parent.name}/{file.stem}" for file in files} | {
        f"shapes/{each}" for each in types
    }
    assert wanted <= STORED.keys() == pictures.keys()


@pytest.mark.trial
def test_icons_that_are_upside_down_are_seen_even_when_small(monkeypatch):
    def flipped(name):
        return [
            (verb, [1 - n if place % 2 else n for place, n in enumerate(numbers)])
            for verb, numbers in read_icon_outline(name)
        ]

    monkeypatch.setattr(pdf, "read_icon_outline", flipped)
    changed = {
        name for name, picture in draw_pictures().items() if difference(picture, STORED[name]) > TOLERANCE
    }
    assert changed >= {
        "shapes/icon",
        "shapes/text",
        "shapes/grid",
        "common/guide",
        "dice_t/special",
        "tidbit/theme",
    }
    assert "shapes/box" not in changed


def test_a_shade_of_difference_is_allowed_and_a_shift_is_not(pictures):
    picture, file = pictures["shapes/text"], STORED["shapes/text"]
    assert difference(picture.point(lambda level: 255 * (level / 255) ** 1.15), file) <= TOLERANCE
    assert difference(ImageChops.offset(picture, 2, 0), file) > TOLERANCE
