"""The preview's edits of layouts: shapes dragged, added, deleted and reordered, and a layout chosen."""

import io
import random

import pytest
from PIL import Image

import deckwright
from deckwright.core.errors import UsageError
from deckwright.core.lengths import parse_length
from deckwright.editing.files import EditConflict
from deckwright.editing.layouts import NEW_SHAPES, shift_length
from deckwright.preview import looks
from previews import Desk
from support import CONTENT, page_texts

FILE = "layouts/cards.yaml"
BAND = "  # The band.\n  - {type: box, x: 5, y: 0.5in, w: 100% - 10, h: 8, fill: red}  # red\n"
GROUP = """  - type: group
    x: 10
    y: 40
    shapes:
      - {type: layout, name: part, x: 2, w: 10, h: 10, drawn_at: 20x20mm}
"""
STACK = """  - type: stack
    y: 60
    shapes: [{type: text, text: "{{ name }}", x: 6}, {type: icon, name: star, h: 5}]
"""
LAYOUT = "drawn_for: poker\nshapes:\n" + BAND + GROUP + STACK
GAME = {
    "cards.yaml": "- name: Fox\n",
    FILE: LAYOUT,
    "layouts/part.yaml": "shapes: [{type: circle, x: 4, w: 8}]",
}


def drag(own, key, name="Fox", deck="cards", **by):
    """The shape's box before and after."""
    before = own.shapes(name, deck)["marks"][key]
    own.do("drag", key, by=by, mark=before)
    return before["box"], own.shapes(name, deck)["marks"][key]["box"]


@pytest.mark.parametrize(
    ("typed", "by", "expected"),
    [
        ("5", 2.04, "7"),
        ("", -2, "-2"),
        ("-2", 2, "0"),
        ("0.25in", 2.54, "0.35in"),
        ("50%", 2, "50% + 2"),
        ("50% + 2", -2, "50%"),
        ("100% - 12", 2, "100% - 10"),
        ("100% - 1", 3, "100% + 2"),
        ("4 + 50%", 1, "5 + 50%"),
        ("50% - 3 mm", 1, "50% - 2 mm"),
        ("{{ index * 7 + 2 }}", 1, "{{ index * 7 + 2 }} + 1"),
        ("{{ a }} - 2", 1, "{{ a }} - 1"),
        ("2 + {{ a }}mm", 1, "3 + {{ a }}mm"),
        ("50% + 1{{ a }}", 1, "50% + 1{{ a }} + 1"),
        ("{% if a %}5 + 1{% else %}7{% endif %}", 1, "{% if a %}5 + 1{% else %}7{% endif %} + 1"),
    ],
)
def test_a_dragged_length_keeps_its_form(typed, by, expected):
    assert shift_length(typed, by) == expected


@pytest.mark.parametrize("seed", range(100))
def test_a_dragged_length_changes_by_what_was_asked(seed):
    chance = random.Random(seed)
    terms = [
        f"{chance.randrange(90) / 2:g}{chance.choice(['', '%', 'mm', 'pt', 'px', ' mm'])}" for _ in range(3)
    ]
    typed = "".join(
        chance.choice([" + ", " - ", "-"]) + term for term in terms[: chance.randint(1, 3)]
    ).lstrip(" +")
    by, unit = chance.uniform(-20, 20), chance.choice([1, 0.7])
    moved = parse_length(shift_length(typed, by, unit, 300), 60, unit, 300) - parse_length(
        typed, 60, unit, 300
    )
    assert moved == pytest.approx(by, abs=0.051)


def test_each_shape_is_found_where_it_prints_and_is_dragged_in_its_own_line(desk):
    own = desk(files=GAME)
    found = own.shapes("Fox")
    keys, marks = found["keys"], found["marks"]
    assert marks[keys["box red"]]["box"] == pytest.approx([5, 12.7, 53.5, 8])
    assert [
        label for label, key in keys.items() if key.startswith("shape/cards/") and not marks[key]["is_free"]
    ] == ["text {{ name }}", "icon star"]
    assert drag(own, keys["circle"], x=1) == (pytest.approx([14, 40, 4, 10]), pytest.approx([15, 40, 4, 10]))
    drag(own, keys["box red"], y=2.54, w=-3)
    assert own.text(FILE) == LAYOUT.replace("0.5in, w: 100% - 10", "0.6in, w: 100% - 13")


@pytest.mark.parametrize(
    ("shape", "settings"),
    [
        ("{type: box, x: 9, y: 9}", ""),
        ("{type: box, style: s}", "styles: {s: {x: 50%, y: '{{ 4 + 5 }}', w: 9}}"),
        ("{type: group, rotate: 90, w: 40, h: 40, shapes: [{type: box, x: 5, w: 9, h: 9}]}", ""),
    ],
)
def test_a_shape_moves_as_it_was_dragged_and_keeps_its_size(desk, shape, settings):
    own = desk(files={"cards.yaml": "- name: Fox\n", FILE: f"shapes: [{shape}]", "+game.yaml": settings})
    before, after = drag(own, own.shapes("Fox")["keys"]["box"], x=3, y=1)
    moved = [-1, 3, 0, 0] if "rotate" in shape else [3, 1, 0, 0]
    assert [now - was for was, now in zip(before, after, strict=True)] == pytest.approx(moved, abs=0.06)


@pytest.mark.trial
def test_every_shape_of_the_starters_card_outside_a_stack_or_row_is_dragged(desk):
    own = desk(CONTENT / "plain")
    found = own.shapes("Rabbit")
    outside = [each["key"] for each in found["layouts"][0]["shapes"] if not each["depth"]]
    assert len(outside) == 6
    for key in outside:
        before, after = drag(own, key, "Rabbit", x=0.5, y=-0.5, w=-1, h=1)
        assert [now - was for was, now in zip(before, after, strict=True)] == pytest.approx(
            [0.5, -0.5, -1, 1]
        )


def test_shapes_are_reordered_with_their_comments_and_deleted(desk):
    own = desk(files=GAME)
    keys = own.shapes("Fox")["keys"]
    own.do("reorder-shape", keys["box red"], forward=True)
    assert own.text(FILE) == LAYOUT.replace(BAND + GROUP, GROUP + BAND)
    own.do("reorder-shape", keys["icon star"], forward=False)
    assert 'shapes: [{type: icon, name: star, h: 5}, {type: text, text: "{{ name }}", x: 6}]' in own.text(
        FILE
    )
    with pytest.raises(UsageError, match="no further"):
        own.do("reorder-shape", keys["icon star"], forward=False)
    own.do("delete-shape", keys["stack"])
    own.set(keys["box red"], "fill", "#00f")
    assert own.text(FILE) == "drawn_for: poker\nshapes:\n" + GROUP + BAND.replace("fill: red", 'fill: "#00f"')


def test_a_shape_is_followed_through_another_programs_save(desk):
    own = desk(files=GAME)
    key = own.shapes("Fox")["keys"]["box red"]
    own.save(FILE, theirs := "shapes:\n  - {type: box, fill: blue}\n" + STACK + BAND.replace("h: 8", "h: 9"))
    own.set(key, "x", "6", was="5")
    assert own.text(FILE) == theirs.replace("x: 5", "x: 6")
    own.save(FILE, theirs := "shapes:\n  - {type: box, fill: blue}\n" + STACK)
    with pytest.raises(EditConflict, match="no longer in its layout"):
        own.set(key, "x", "7")
    assert own.text(FILE) == theirs


def test_groups_that_differ_only_within_are_told_apart(desk):
    groups = [
        f"- {{type: group, shapes: [{{type: text, text: {word}}}]}}\n" for word in ("One", "Two", "Three")
    ]
    own = desk(files={"cards.yaml": "- name: Fox\n", FILE: "shapes:\n" + "".join(groups)})
    key = own.shapes("Fox")["keys"]["group One"]
    own.do("reorder-shape", key, forward=True)
    own.do("delete-shape", key)
    assert own.text(FILE) == "shapes:\n" + "".join(groups[1:])


def test_a_shape_is_known_by_its_address_after_a_restart(desk):
    own = desk(files=GAME)
    restarted = desk(own.folder)
    restarted.set(own.shapes("Fox")["layouts"][0]["shapes"][0]["address"], "x", "6")
    assert restarted.text(FILE) == LAYOUT.replace("x: 5", "x: 6")


def test_a_reordering_is_undone_after_another_programs_save(desk):
    own = desk(files=GAME)
    own.do("reorder-shape", own.shapes("Fox")["keys"]["box red"], forward=True)
    own.save(FILE, own.text(FILE).replace("y: 60", "y: 61"))
    own.do("undo")
    assert own.text(FILE) == LAYOUT.replace("y: 60", "y: 61")


@pytest.mark.parametrize("bad", ["4,5", "{{ nothing }}", "{{ half"])
def test_a_bad_value_does_not_lock_its_box(desk, bad):
    own = desk(files=GAME)
    key = own.shapes("Fox")["keys"]["box red"]
    own.set(key, "x", bad)
    assert [each["layout"] for each in own.view["findings"] if each["pinned"]] == ["cards"]
    assert key in own.shapes("Fox")["keys"].values() and not own.form(key)["fields"]["x"]["locked"]
    restarted = desk(own.folder)
    [layout] = restarted.editor.describe_shapes("", "cards")["layouts"]
    restarted.set(layout["shapes"][0]["key"], "x", "5")
    assert restarted.text(FILE).replace('"5"', "5") == LAYOUT


@pytest.mark.parametrize("within", ["", "box red", "stack", "icon star"])
def test_any_new_shape_can_be_drawn(desk, within):
    own = desk(files=GAME)
    found = own.shapes("Fox")
    for kind in NEW_SHAPES:
        key = own.do("add-shape", found["keys"].get(within, "layout/cards"), kind=kind, piece=found["piece"])[
            "key"
        ]
        assert [each["message"] for each in own.view["findings"] if each["pinned"]] == []
        assert {each: label for label, each in own.shapes("Fox")["keys"].items()}.get(key, kind).startswith(
            kind
        )
        own.do("undo")
    assert own.text(FILE) == LAYOUT


def test_a_field_is_put_on_the_card_where_it_can_be_read(desk, tmp_path):
    cards = "- {name: Fox, Hit Points: 0, 'if': Rare, 'Cost (gold)': Seventy, width: 4m}\n- name: Owl\n"
    own = desk(
        files={
            "cards.yaml": cards,
            FILE: "background: navy\n"
            "shapes: [{type: text, text: '{{ name }}', x: 5, y: 5, h: 9, colour: white}]",
        }
    )
    found = own.shapes("Fox")
    assert found["unprinted"] == ["Hit Points", "if", "Cost (gold)", "width"]
    for field in found["unprinted"]:
        own.do("add-shape", "layout/cards", field=field, piece=own.shapes("Fox")["piece"])
    assert (own.codes, own.shapes("Fox")["unprinted"]) == ([], [])
    [file] = deckwright.render(own.folder, tmp_path, only="cards").files
    assert {"Fox", "0", "Rare", "Seventy", "4m", "Owl"} <= set(page_texts(file)[0].split())


def test_editing_a_built_in_layout_copies_it_for_that_deck_alone(desk):
    files = {
        "+game.yaml": "decks: {cards: {}, more: {}}",
        "cards.yaml": "- name: Fox\n",
        "more.yaml": "- name: Owl\n",
    }
    own = desk(files=files)
    before, faces = own.files, [own.pieces()["Fox"]["front"], own.pieces("more")["Owl"]["front"]]
    [front, _] = own.shapes("Fox")["layouts"]
    assert (front["built_in"], front["file"], own.files) == ("card", FILE, before)
    for radius in ("1", "1.5"):
        own.set(front["shapes"][0]["key"], "radius", radius, run="1")
    shipped = own.session.snapshot.game.library.shipped["card"].read_text("utf-8")
    assert own.text(FILE) == shipped.replace("radius: 3.4", "radius: 1.5")
    assert own.pieces()["Fox"]["front"] != faces[0] and own.pieces("more")["Owl"]["front"] == faces[1]
    own.do("undo")
    assert own.files == before


@pytest.mark.trial
@pytest.mark.parametrize("starter", ["plain", "dice-t", "tidbit"])
def test_any_layout_of_a_starter_is_copied_without_a_finding(desk, starter):
    own = desk(CONTENT / starter)
    for deck in own.view["decks"]:
        for layout in own.editor.describe_shapes(deck["pieces"][0]["key"])["layouts"]:
            own.set(layout["shapes"][0]["key"], "opacity", "1")
    assert [each["message"] for each in own.view["findings"]] == []


def test_a_layout_is_chosen_by_its_picture(desk):
    own = desk(files=GAME | {"cards.yaml": "- {name: Fox, text: Quick, cost: 2}\n"})
    found = own.shapes("Fox")
    assert found["looks"][0] == [
        "cards",
        "card",
        "creature",
        "playing-card",
        "prompt",
        "picture",
        "reference",
    ]
    faces = own.session.find_faces(found["piece"])
    shown = looks.try_look(faces, 0, "creature").take_picture(own.session.renderer, 0, 40, False)
    own.do("look", piece=found["piece"], side=0, layout="creature")
    printed = own.session.take_picture(own.pieces()["Fox"]["front"], 40, False)
    assert Image.open(io.BytesIO(shown)).tobytes() == Image.open(io.BytesIO(printed)).tobytes()
    assert (own.text(FILE), own.codes) == (LAYOUT, ["unused-layout"] * 2)
    for name in ("cards", "part"):
        own.do("set-aside", layout=name)
    assert (own.text(FILE + ".bak"), own.codes) == (LAYOUT, [])
    with pytest.raises(UsageError):
        own.do("look", piece=found["piece"], side=0, layout="../game")


def test_a_lone_sheet_gets_a_copy_of_the_layout_that_is_chosen(tmp_path):
    (tmp_path / "spells.csv").write_text("name,text\nZap,Hit\n")
    own, copy = Desk(tmp_path / "spells.csv"), tmp_path / "layouts" / "spells.yaml"
    shipped = own.session.snapshot.game.library.shipped
    for look in ("creature", "prompt"):
        own.do("look", piece=own.shapes("Zap", "spells")["piece"], side=0, layout=look)
        assert [path.read_bytes() for path in copy.parent.iterdir()] == [shipped[look].read_bytes()]
    copy.write_text(mine := copy.read_text() + "# mine\n")
    own.do("look", piece=own.shapes("Zap", "spells")["piece"], side=0, layout="card")
    assert (copy.with_suffix(".yaml.bak").read_text(), own.codes) == (mine, [])
    own.session.close()
