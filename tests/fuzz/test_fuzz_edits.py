"""An edit changes only its own range of text: comments, order, quoting, line ends and the encoding stay."""

import csv
import io
import json
import re
import tempfile
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest
import yaml
from hypothesis import event, given, settings
from hypothesis import strategies as st

from deckwright.core.errors import DeckwrightError, Mistake
from deckwright.editing.entries import open_entries
from deckwright.editing.fields import EntrySchema
from deckwright.formats.folder import Folder
from deckwright.preview.editor import Editor
from deckwright.preview.session import Session
from deckwright.project.loading import read_game
from support import make_game
from typed_decks import CLOSE, KEYS, OPEN, WORDS, any_value, json_deck, plain, table_deck, yaml_deck

AWKWARD = [
    "a: b",
    "# no",
    "x #y",
    "- z",
    "[a",
    "{b}",
    "*c",
    "&d",
    "'",
    '"',
    "\\n",
    "null",
    "~",
    "yes",
    "007",
    "1e3",
]
AWKWARD += [
    "two\nlines",
    "a\n\nb",
    "a, b",
    "?",
    "|",
    ">",
    "é😀",
    "a\tb",
    "---",
    "=1+1",
    "+2 gold",
    "-3",
    "“q”",
    "a;b",
]
RESERVED = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4"  # noncharacters that the YAML reader keeps for itself
LETTERS = st.characters(exclude_categories=["Cs", "Cc", "Cf", "M"], exclude_characters=RESERVED)
TEXTS = st.sampled_from(AWKWARD) | st.text(LETTERS, min_size=1, max_size=8)
TEXTS = TEXTS.map(lambda text: unicodedata.normalize("NFC", text).strip() or "x")
FORMATS = pytest.mark.parametrize("deck_of", [yaml_deck, json_deck, table_deck])
CHANCE = st.randoms(use_true_random=True)


class Saved:
    """A deck as some editor might save it."""

    def __init__(self, deck, chance):
        self.deck, self.end = deck, chance.choice(["\n", "\r\n"])
        self.mark, self.codec = chance.choice(
            [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")]
        )
        self.form = chance.choice(["NFC", "NFD"])
        self.number = chance.randrange(len(deck.values))

    def spelt(self, text):
        return unicodedata.normalize(self.form, text)

    def edited(self, edit):
        """The text after it, having checked that the file's marks and line ends are as they were."""
        data = (self.mark + self.spelt(self.deck.text).replace("\n", self.end)).encode(self.codec)
        with tempfile.TemporaryDirectory() as scratch:
            folder = make_game(Path(scratch, "game"), None, {self.deck.name: data})
            sources = read_game(folder)[0].sources
            edit(open_entries(Folder(folder), sources["cards"], sources.values())).save()
            assert sorted(path.name for path in folder.iterdir()) == [self.deck.name, "game.yaml"]
            text = (folder / self.deck.name).read_bytes().decode(self.codec)
        assert text.startswith(self.mark) and "\ufeff" not in text[len(self.mark) :]
        assert "\n" not in self.deck.text or set(re.findall(r"\r?\n|\r", text)) <= {self.end}
        return text.removeprefix(self.mark).replace("\r\n", "\n")

    def setting(self, values):
        return lambda file: file.with_values(
            {self.number: {k: EntrySchema(file).mark_types(k, v) for k, v in values.items()}}
        )

    def read_by_others(self, text):
        """By PyYAML and the standard library, with every value as text and no blanks."""
        text = unicodedata.normalize("NFC", text)
        if self.deck.name.endswith("yaml"):
            data = yaml.load(text, yaml.BaseLoader)
            return tidy(data["cards"] if isinstance(data, dict) else data)
        if self.deck.name.endswith("json"):
            return tidy(json.loads(text, parse_int=str, parse_float=str))
        body = text[text.index("name") :]
        rows = csv.DictReader(io.StringIO(body), delimiter=body[4], skipinitialspace=True)
        return tidy(
            [{key: re.sub("^'(?='*[-+=@#])", "", cell or "") for key, cell in row.items()} for row in rows]
        )


def tidy(value):
    if isinstance(value, list):
        return [tidy(item) for item in value]
    if isinstance(value, dict):
        return [(key, tidy(item)) for key, item in value.items() if item not in ("", None)]
    return str(value).lower() if isinstance(value, bool) else value.rstrip("\n")


def within(text, before, after):
    assert text.startswith(before) and text.endswith(after) and len(text) >= len(before + after)
    return text[len(before) : len(text) - len(after)]


@FORMATS
@given(CHANCE, TEXTS)
def test_a_new_text_changes_only_the_bytes_of_the_old_and_keeps_its_quotes(deck_of, chance, new):
    saved = Saved(deck := deck_of(chance), chance)
    entry, (before, own, after) = deck.values[saved.number], deck.parts(saved.number)
    keys = [key for key in entry if isinstance(entry[key], str)]
    if not keys:
        return
    key = chance.choice(keys)
    old = list(re.finditer(f"{OPEN}(.*?){CLOSE}", own, re.DOTALL))[keys.index(key)]
    text = saved.edited(saved.setting({key: new}))
    now = within(
        text, saved.spelt(before + plain(own[: old.start()])), saved.spelt(plain(own[old.end() :]) + after)
    )
    entry[key] = new
    assert saved.read_by_others(text) == tidy(deck.values)
    assert all(comment in text for comment in deck.comments)
    if (old[1].startswith('"') and len(old[1]) > 2) or (old[1][:1] in ("'", "|", ">") and new.isprintable()):
        assert now[0] == old[1][0]


@pytest.mark.parametrize("deck_of", [yaml_deck, json_deck])
@given(CHANCE, st.lists(TEXTS, max_size=3))
def test_fields_and_items_come_and_go_within_their_entry(deck_of, chance, more):
    saved = Saved(deck := deck_of(chance), chance)
    entry, (before, _, after) = deck.values[saved.number], deck.parts(saved.number)
    changes = {
        key: chance.choice([None, *[any_value(chance, key, WORDS[:3] + more)] * 3])
        for key in chance.sample(KEYS, 2)
    }
    if chance.random() < 0.1:
        changes["cost"] = any_value(chance, "tags")
    text = saved.edited(saved.setting(changes))
    within(text, saved.spelt(before), saved.spelt(after))
    deck.values[saved.number] = {k: v for k, v in (entry | changes).items() if v is not None}
    assert [dict(map(unordered, each)) for each in saved.read_by_others(text)] == [
        dict(map(unordered, each)) for each in tidy(deck.values)
    ]
    assert [key for key, _ in saved.read_by_others(text)[saved.number]] == list(deck.values[saved.number])
    # Only those inside a list or a mapping that was itself removed may go.
    if all(
        value and type(value) is type(entry.get(key, value)) is not dict for key, value in changes.items()
    ):
        assert [comment for comment in deck.comments if comment not in text] == []


def unordered(pair):
    return pair[0], sorted(pair[1]) if pair[0] == "stats" else pair[1]


@FORMATS
@given(CHANCE, st.booleans())
def test_an_entry_is_added_after_another_and_nothing_else_moves(deck_of, chance, copy):
    saved = Saved(deck := deck_of(chance), chance)
    before, own, after = deck.parts(saved.number)
    values = {"name": "Newt"}
    text = saved.edited(lambda file: file.with_entry(saved.number, values, copy))
    within(text, saved.spelt(before + plain(own)), saved.spelt(after))
    deck.values.insert(saved.number + 1, deck.values[saved.number] | values if copy else values)
    assert saved.read_by_others(text) == tidy(deck.values)


@FORMATS
@given(CHANCE)
def test_a_deleted_entry_takes_only_its_own_lines(deck_of, chance):
    saved = Saved(deck := deck_of(chance), chance)
    if len(deck.values) == 1:
        with pytest.raises(DeckwrightError, match="only entry"):
            saved.edited(lambda file: file.without_entry(0))
        return
    before, _, after = map(saved.spelt, deck.parts(saved.number))
    text = saved.edited(lambda file: file.without_entry(saved.number))
    assert within(text, before.rstrip(",\n"), after.lstrip(",\n")).strip(",\n") == ""
    del deck.values[saved.number]
    assert saved.read_by_others(text) == tidy(deck.values)


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 3)
    | st.text(max_size=6)
    | st.sampled_from([*AWKWARD, "\ud800", "\0"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["x", "<<", "", "a b"]), inner, max_size=2)
    ),
    max_leaves=5,
)
VERBS = ["set"] * 6 + [
    "paste",
    "add",
    "duplicate",
    "delete",
    "fix",
    "redo",
    "undo",
    "accept",
    "decline",
    "look",
]
VERBS += ["drag", "add-shape", "delete-shape", "reorder-shape", "set-aside", "add-deck", "remove-deck"]
ROW = st.fixed_dictionaries({"values": st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2)})
ASKED = st.fixed_dictionaries(
    {"do": st.sampled_from(VERBS)},
    optional={
        "key": st.sampled_from(
            [
                "settings",
                "settings/print",
                "settings/checks",
                "settings/colours",
                "settings/decks/cards",
                "prose/x",
                "layout/cards",
                "shape/cards/x",
                "shape",
                "settings/decks",
            ]
        ),
        "heading": st.sampled_from(
            [*KEYS, "count", "id", "accept", "<<", "#", "a (yaml)", "NAME", "checks", "title", "kind"]
        )
        | VALUES,
        "rows": st.lists(ROW, max_size=2) | VALUES,
        "kind": st.sampled_from(["cards", "rulebook", "text"]),
        **dict.fromkeys(
            ["value", "was", "run", "finding", "edit", "name", "by", "mark", "layout", "offer"], VALUES
        ),
    },
)


@pytest.mark.trial
@FORMATS
@given(CHANCE, st.lists(ASKED, max_size=4))
def test_whatever_is_asked_is_done_or_refused_and_undo_restores_every_byte(deck_of, chance, edits):
    deck = deck_of(chance)
    with tempfile.TemporaryDirectory() as scratch:
        folder = make_game(Path(scratch, "game"), None, {deck.name: deck.text.encode()})
        editor = Editor(session := Session(folder, []), read_only=False)
        session.refresh()
        before = {path: path.read_bytes() for path in folder.iterdir()}
        try:
            for asked in edits:
                key = chance.choice(list(session.entries.by_key))
                with suppress(DeckwrightError, Mistake):
                    editor.edit({"heading": "name", "deck": "cards", "key": key, **asked})
                with suppress(DeckwrightError, Mistake):
                    json.dumps([editor.describe_offers(), editor.describe_form(asked.get("key", key), "")])
                with suppress(DeckwrightError, Mistake):
                    json.dumps([editor.describe_settings(), editor.describe_table("cards")])
                json.dumps(session.view, ensure_ascii=False).encode()
            while session.view["history"]["undo"]:
                editor.edit({"do": "undo"})
        finally:
            session.close()
        assert {path: path.read_bytes() for path in folder.iterdir()} == before


LAYOUT = """# kept
shapes:
  - {type: box, x: 1, y: '2mm', fill: red}  # kept
  - type: text  # kept
    x: "{{ 1 + 2 }}"
    w: 50%
    text: "{{ name }}"
  - type: group
    shapes: [{type: circle, h: 5, fill: red}, {"type": "box", "y": 9, "fill": "blue"}]
"""
PLACES = st.none() | st.sampled_from(
    ["", "0", "-1.5", "3mm", "100% - 8", " 4 ", "{{ 5 }}", "{a: b}", "{{ '#' }} # x"]
)


def without_places(data):
    if isinstance(data, dict):
        return {key: without_places(value) for key, value in data.items() if key not in [*"xywh"]}
    return list(map(without_places, data)) if isinstance(data, list) else data


@pytest.mark.trial
@settings(max_examples=max(100, settings().max_examples // 8))
@given(
    st.integers(0, 9), st.dictionaries(st.sampled_from("xywh"), PLACES | TEXTS.map("{{{}".format), min_size=1)
)
def test_moving_a_shape_changes_only_its_place(which, values):
    with tempfile.TemporaryDirectory() as scratch:
        files = {"cards.yaml": "- name: Fox", "layouts/cards.yaml": LAYOUT}
        file = make_game(folder := Path(scratch, "game"), None, files) / "layouts/cards.yaml"
        editor = Editor(session := Session(folder, []), read_only=False)
        session.refresh()
        try:
            (piece,) = session.wait_until_finished().pieces.values()
            found = editor.describe_shapes(piece.key)
            mark = found["sides"][0][which % len(found["sides"][0])]
            editor.edit({"do": "drag", "key": mark["key"], "mark": mark, "by": dict.fromkeys(values, 1.5)})
            for heading, value in values.items():
                with suppress(DeckwrightError, Mistake):
                    editor.edit({"do": "set", "key": mark["key"], "heading": heading, "value": value})
            event(f"changed: {(text := file.read_text('utf-8')) != LAYOUT}")
            assert without_places(yaml.load(text, yaml.BaseLoader)) == without_places(
                yaml.load(LAYOUT, yaml.BaseLoader)
            )
            assert text.count("# kept") == LAYOUT.count("# kept")
            while session.view["history"]["undo"]:
                editor.edit({"do": "undo"})
        finally:
            session.close()
        assert file.read_text("utf-8") == LAYOUT


@pytest.mark.trial
@FORMATS
@given(CHANCE, TEXTS, TEXTS)
def test_an_edit_and_another_programs_are_both_kept_by_putting_back_and_by_undo(
    deck_of, chance, mine, theirs
):
    deck = deck_of(chance)
    if len(deck.values) < 2:
        return
    with tempfile.TemporaryDirectory() as scratch:
        file = make_game(folder := Path(scratch, "game"), None, {deck.name: deck.text.encode()}) / deck.name
        editor = Editor(session := Session(folder, []), read_only=False)
        session.refresh()

        def read():
            session.refresh()
            return [dict(tidy(dict(each.typed))) for each in session.entries.by_key.values()]

        try:
            one, other = chance.sample(list(session.entries.by_key.values()), 2)
            older = other.file.with_values({other.number: {"lore": f"{theirs}."}}).after
            editor.edit({"do": "set", "key": one.key, "heading": "motto", "value": f"{mine}."})
            file.write_bytes(older)
            expected = read()
            [offer] = editor.describe_offers()
            editor.edit({"do": "accept", "offer": offer["id"], "chosen": []})
            assert read() == [
                each | {"motto": f"{mine}."} if n == one.number else each for n, each in enumerate(expected)
            ]
            assert all(comment in file.read_text("utf-8") for comment in deck.comments)
            for _ in range(2):
                editor.edit({"do": "undo"})
            assert read() == expected
        finally:
            session.close()
