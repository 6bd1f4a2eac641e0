"""The preview's edits, when another program or another page changes the same files."""

import random

import pytest

from deckwright.editing.files import EditConflict, EditRefused
from deckwright.editing.matching import recognise_items
from deckwright.editing.merging import Merge
from deckwright.preview.requests import FieldClash

DUCK = "- name: Duck  # mine\n  text: Quack\n  count: 2\n"
FOX = "- name: Fox\n  text: Quick\n  count: 2\n"
ANT = "- name: Ant\n  text: Small\n  count: 2\n"
CARDS = DUCK + FOX + ANT
ROWS = "name,text\nDuck,Quack\nFox,Quick\nAnt,Small\n"


def name_of(own, key):
    return key in own.session.entries.by_key and own.session.entries.by_key[key].name


@pytest.mark.parametrize(
    ("saved", "now"),
    [
        (ANT + DUCK + FOX, "Duck"),
        (FOX + ANT + DUCK.replace("Quack", "Other"), "Duck"),
        (ANT + DUCK.replace("Duck", "Goose") + FOX, "Goose"),
        (FOX + ANT, False),
        ("- name: Elk\n  text: Tall\n  count: 2\n" + FOX + ANT, False),
    ],
)
def test_an_entry_is_known_by_its_name_and_never_by_its_place(desk, saved, now):
    own = desk(files={"cards.yaml": CARDS})
    key = own.key("Duck")
    own.save("cards.yaml", saved)
    assert name_of(own, key) == now
    if not now:
        with pytest.raises(EditConflict, match="no longer in its file"):
            own.set(key, "text", "Mine")
        assert own.text() == saved


def test_a_card_is_not_taken_for_another_that_is_like_many(desk):
    own = desk(files={"cards.csv": "name,type\nDuck,Beast\nFox,Beast\n"})
    key = own.key("Duck")
    own.save("cards.csv", "name,type\nElk,Beast\nFox,Beast\n")
    assert not name_of(own, key)


def test_typing_goes_to_its_card_though_the_file_was_sorted_unnoticed(desk):
    own = desk(files={"cards.yaml": CARDS})
    (own.folder / "cards.yaml").write_text(ANT + DUCK + FOX)
    own.set("Duck", "text", "Mine", was="Quack")
    assert own.text() == ANT + DUCK.replace("Quack", "Mine") + FOX


def test_a_card_that_is_copied_and_then_cut_out_has_moved(desk):
    own = desk(files={"cards.yaml": FOX + DUCK})
    key = own.key("Duck")
    for saved in (DUCK + FOX + DUCK, DUCK + FOX):
        own.save("cards.yaml", saved)
    assert name_of(own, key) == "Duck"


def test_an_address_outlasts_a_sort_and_a_restart(desk):
    twins = ["- {name: Twin, cost: 1}\n", "- {name: Twin, cost: 2}\n", "- {text: No name}\n", DUCK]

    def list_addresses(cards):
        own = desk(files={"cards.yaml": "".join(cards)})
        return {
            own.view["entries"][key]: dict(each.typed) for key, each in own.session.entries.by_key.items()
        }

    addresses = list_addresses(twins)
    assert addresses == list_addresses(twins[::-1])
    assert len(addresses) == 4 and "cards/Duck" in addresses


def test_a_card_keeps_its_key_while_it_is_renamed_in_the_page_and_back(desk):
    own = desk(files={"cards.yaml": "- name: Fo\n- name: Fox\n"})
    key = own.key("Fo")
    for name in ("Fox", "Foxglove"):
        own.set(key, "name", name, run="1")
    assert own.text() == "- name: Foxglove\n- name: Fox\n"
    own.do("undo")
    assert name_of(own, key) == "Fo"


@pytest.mark.parametrize("seed", range(30))
def test_shuffled_and_edited_cards_are_never_mistaken_for_each_other(seed):
    chance, words = (
        random.Random(seed),
        ["red", "blue", "draw", "two", "cards", "from", "the", "pile", "and", "discard", "one"],
    )
    old = [
        {"name": f"Card {n}", "text": " ".join(chance.choices(words, k=6)), "cost": "1"} for n in range(12)
    ]
    kept = chance.sample(range(12), 9)
    new = [old[n] | ({"text": "other"} if chance.random() < 0.5 else {}) for n in kept]
    assert recognise_items(old, [*new, {"name": "New", "cost": "1"}]) == [*kept, None]


def test_a_field_that_another_has_changed_is_not_written_unasked(desk):
    own = desk(files={"cards.yaml": CARDS})
    (own.folder / "cards.yaml").write_text(theirs := CARDS.replace("Quack", "Theirs"))
    with pytest.raises(FieldClash) as clash:
        own.set("Duck", "text", "Mine", was="Quack")
    assert (clash.value.now, own.text()) == ("Theirs", theirs)
    own.set("Duck", "count", "3", was="2")
    own.set("Duck", "text", "Mine")
    assert own.text() == CARDS.replace("Quack\n  count: 2", "Mine\n  count: 3")


def test_an_edit_that_was_written_is_not_refused_for_a_save_just_after_it(desk, monkeypatch):
    own = desk(files={"cards.yaml": CARDS})
    refresh = own.session.refresh

    def save_first(*arguments, **changes):
        (own.folder / "cards.yaml").write_text(FOX)
        refresh(*arguments, **changes)

    monkeypatch.setattr(own.session, "refresh", save_first)
    assert own.set("Duck", "text", "Mine", was="Quack")["was"] == "Mine"


def test_two_pages_add_to_one_list_and_one_rulebook(desk):
    files = {"+game.yaml": "decks: {cards: {}, rules: {kind: rulebook}}", "rules.md": "a\n\nb\n\nc\n"}
    own = desk(files=files | {"cards.yaml": "- {name: Fox, tags: [a, b]}\n"})
    own.set("Fox", "tags", ["a", "b", "c"], was=["a", "b"])
    own.set("Fox", "tags", ["z", "a", "b"], was=["a", "b"])
    assert own.text() == "- {name: Fox, tags: [z, a, b, c]}\n"
    was = own.form("prose/rules")["fields"]["text"]["value"]
    own.set("prose/rules", "text", ["A", *was[1:]], was=was)
    for typed in ("C", "CC"):  # the second page goes on typing, and has yet to see the first's change
        was = own.set("prose/rules", "text", [*was[:4], typed, ""], was=was, run="1")["was"]
    assert own.text("rules.md") == "A\n\nb\n\nCC\n"


@pytest.mark.parametrize(
    ("name", "typed", "theirs", "both"),
    [
        ("cards.yaml", CARDS, CARDS, CARDS.replace("Quack", "Mine")),
        (
            "cards.yaml",
            CARDS,
            CARDS.replace("Small", "Big"),
            CARDS.replace("Small", "Big").replace("Quack", "Mine"),
        ),
        ("cards.yaml", CARDS, ANT + FOX + DUCK, ANT + FOX + DUCK.replace("Quack", "Mine")),
        ("cards.yaml", CARDS, CARDS.replace("Quack", "Third"), CARDS.replace("Quack", "Mine")),
        (
            "cards.csv",
            ROWS,
            '"name","text"\n"Ant","Big"\n"Duck","Quack"\n',
            '"name","text"\n"Ant","Big"\n"Duck","Mine"\n',
        ),
    ],
)
def test_an_edit_that_an_older_copy_overwrites_is_offered_back(desk, name, typed, theirs, both):
    own = desk(files={name: typed})
    own.set("Duck", "text", "Mine")
    own.save(name, theirs)
    [offer] = own.editor.describe_offers()
    assert [(each["label"], each["offered"]) for each in offer["items"]] == [("text of Duck", "Mine")]
    own.take()
    assert (own.text(name), own.editor.describe_offers()) == (both, [])
    own.do("undo")
    assert own.text(name) == theirs


def test_a_lost_edit_is_noticed_though_the_other_program_made_the_same_to_another_card(desk):
    own = desk(files={"cards.yaml": CARDS})
    own.set("Duck", "count", "3")
    own.save("cards.yaml", DUCK + FOX.replace("2", "3") + ANT)
    own.take()
    assert own.text() == (DUCK + FOX).replace("2", "3") + ANT


def test_cards_added_and_deleted_in_the_page_are_offered_back_too(desk):
    own = desk(files={"cards.yaml": CARDS})
    own.set(own.do("add", deck="cards")["key"], "name", "Elk")
    own.do("delete", "Fox")
    own.save("cards.yaml", CARDS.replace("Quack", "Theirs"))
    own.take()
    assert own.text() == (DUCK + ANT).replace("Quack", "Theirs") + "- name: Elk\n"


def test_only_what_came_after_the_copy_was_made_is_offered(desk):
    own = desk(files={"cards.yaml": CARDS})
    own.set("Duck", "text", "First")
    copy = own.text()
    own.set("Duck", "text", "Quack")
    own.save("cards.yaml", copy + "# more\n")
    own.take()
    assert own.text() == CARDS + "# more\n"


@pytest.mark.parametrize(
    ("old", "new"), [("Small", "Big"), ("Mine", "Mine, and more"), ("- name: Ant", "# x\n- name: Ant")]
)
def test_a_save_that_keeps_the_pages_edits_is_no_loss(desk, old, new):
    own = desk(files={"cards.yaml": CARDS})
    own.set("Duck", "text", "Mine")
    own.save("cards.yaml", own.text().replace(old, new))
    assert own.editor.describe_offers() == []


def test_another_program_may_take_back_its_own_change(desk):
    own = desk(files={"cards.yaml": CARDS})
    own.set("Duck", "text", "Mine")
    mine = own.text()
    for saved in (mine + "- {name: Elk, text: A much longer change than mine}\n", mine):
        own.save("cards.yaml", saved)
        assert own.editor.describe_offers() == []


def test_an_offer_that_was_declined_is_not_made_again(desk):
    own = desk(files={"cards.yaml": CARDS})
    own.set("Duck", "text", "Mine")
    own.save("cards.yaml", CARDS)
    own.do("decline", offer=own.editor.describe_offers()[0]["id"])
    own.save("cards.yaml", CARDS.replace("Small", "Big"))
    assert own.editor.describe_offers() == []


@pytest.mark.parametrize("retyped", ["Mine", "Something else"])
def test_an_offer_goes_once_the_field_has_been_typed_again(desk, retyped):
    own = desk(files={"cards.yaml": CARDS})
    own.set("Duck", "text", "Mine")
    own.save("cards.yaml", "- {name: half")
    assert own.editor.describe_offers() == []
    own.save("cards.yaml", CARDS)
    assert len(own.editor.describe_offers()) == 1
    own.set("Duck", "text", retyped)
    assert own.editor.describe_offers() == []


def test_settings_and_rulebooks_are_offered_back(desk):
    own = desk(files={"+game.yaml": "decks: {rules: {kind: rulebook}}\n", "rules.md": "a\n\nb\n"})
    settings = own.text("game.yaml")
    own.set("settings/colours", "main", "red")
    own.set("prose/rules", "text", ["a", "", "b", "", "mine", ""])
    own.save("game.yaml", "# theirs\n" + settings)
    own.save("rules.md", "theirs\n\nb\n")
    own.take(), own.take()
    assert own.text("game.yaml") == f"# theirs\n{settings}colours:\n  main: red\n"
    assert own.text("rules.md") == "theirs\n\nb\n\nmine\n"


@pytest.mark.parametrize(
    ("name", "typed", "change", "undone"),
    [
        ("cards.yaml", CARDS, lambda text: "# theirs\n" + text, "# theirs\n" + CARDS),
        ("cards.yaml", CARDS, lambda text: text.replace("Small", "Big"), CARDS.replace("Small", "Big")),
        ("cards.yaml", CARDS, lambda text: ANT + text.replace(ANT, ""), DUCK + ANT + FOX),
        ("cards.csv", ROWS, lambda text: text.replace("Small", "Big"), ROWS.replace("Small", "Big")),
        (
            "cards.csv",
            ROWS,
            lambda text: "cost,name,text\n1,Ant,Small\n2,Fox,Mine\n",
            "cost,name,text\n1,Ant,Small\n,Duck,Quack\n2,Fox,Quick\n",
        ),
    ],
)
def test_undo_keeps_a_save_that_it_does_not_overlap(desk, name, typed, change, undone):
    own = desk(files={name: typed})
    own.set("Fox", "text", "Mine")
    own.do("delete", "Duck")
    own.save(name, theirs := change(own.text(name)))
    own.do("undo"), own.do("undo")
    assert own.text(name) == undone
    own.do("redo"), own.do("redo")
    assert own.text(name) == theirs


def test_only_the_step_that_overlaps_a_save_is_lost_to_undo(desk):
    own = desk(files={"cards.yaml": CARDS})
    own.do("delete", "Duck")
    own.set("Fox", "text", "Mine")
    own.save("cards.yaml", theirs := own.text().replace("Mine", "Theirs"))
    with pytest.raises(EditConflict, match="would lose that"):
        own.do("undo")
    assert own.text() == theirs
    own.do("undo")
    assert own.text() == DUCK + theirs


def test_undo_keeps_its_step_while_the_file_cant_be_read(desk):
    own = desk(files={"cards.yaml": CARDS})
    own.do("delete", "Duck")
    own.save("cards.yaml", "- {name: half")
    with pytest.raises(EditRefused, match="is mended"):
        own.do("undo")
    own.save("cards.yaml", FOX)
    own.do("undo")
    assert own.text() == DUCK + FOX


@pytest.mark.parametrize("seed", range(200))
def test_changes_to_different_lines_always_merge_and_to_one_always_clash(seed):
    chance, base = random.Random(seed), [f"line {n}" for n in range(12)]
    mine, other = chance.sample(range(0, 12, 2), 2)

    def change(whose):
        return chance.choice([lambda line: [], lambda line: [whose], lambda line: [line, whose]])

    def apply(changes):
        return [each for n, line in enumerate(base) for each in changes.get(n, lambda line: [line])(line)]

    ours, theirs = {mine: change("ours")}, {other: change("theirs")}
    merge = Merge()
    assert merge.combine(base, apply(ours), apply(theirs)) == apply(ours | theirs)
    assert not merge.has_clash
    merge.combine(base, apply({mine: lambda line: ["ours"]}), apply({mine: lambda line: ["theirs"]}))
    assert merge.has_clash


NOTED = "name,text,cost,\nDuck,Quack,1,a\nFox,Quick,2,b\nAnt,Small,3,c\n"
KEYED = "fox: {text: Quick, cost: 1}\nowl: {text: Wise, cost: 2}\n"
COMMENTED = "".join(f"- name: {name}  # about {name}\n  text: x\n" for name in ("Duck", "Fox", "Ant"))


def reorder(text, *order, size=1, top=0):
    lines = text.splitlines(keepends=True)
    return "".join(lines[:top] + [line for n in order for line in lines[top + n * size :][:size]])


@pytest.mark.parametrize(
    ("name", "typed", "edits", "theirs", "both"),
    [
        (
            "cards.csv",
            NOTED,
            [("Fox",), ("Ant", "text", "Mine")],
            NOTED.replace("3", "9"),
            "name,text,cost,\nDuck,Quack,1,a\nAnt,Mine,9,c\n",
        ),
        (
            "cards.csv",
            NOTED,
            [("Duck",), ("Fox", "name", "Vixen")],
            NOTED.replace("2", "9"),
            "name,text,cost,\nVixen,Quick,9,b\nAnt,Small,3,c\n",
        ),
        (
            "cards.yaml",
            FOX + ANT + DUCK,
            [("Duck", "name", "Drake"), ("Fox",), ("Drake", "text", "Mine")],
            ANT + FOX + DUCK,
            ANT + DUCK.replace("Duck", "Drake").replace("Quack", "Mine"),
        ),
        (
            "cards.yaml",
            COMMENTED,
            [("Ant",), ("Duck", "text", "Mine")],
            reorder(COMMENTED, 2, 0, 1, size=2),
            reorder(COMMENTED, 0, 1, size=2).replace("x\n- name: Fox", "Mine\n- name: Fox"),
        ),
        (
            "cards.yaml",
            KEYED,
            [("fox", "key", "vixen")],
            KEYED.replace("1", "9"),
            {"vixen": ["Quick", "9"], "owl": ["Wise", "2"]},
        ),
        (
            "cards.yaml",
            KEYED,
            [("fox", "text", "Mine")],
            KEYED.replace("fox", "vixen"),
            {"vixen": ["Mine", "1"], "owl": ["Wise", "2"]},
        ),
        (
            "cards.yaml",
            "- {name: Fox, tags: [a]}\n",
            [("Fox", "tags", ["a", "mine"])],
            "- {name: Fox, tags: [a, theirs]}\n",
            "- {name: Fox, tags: [a, theirs, mine]}\n",
        ),
    ],
)
def test_putting_several_edits_back_keeps_each_with_its_own_card(desk, name, typed, edits, theirs, both):
    own = desk(files={name: typed})
    for card, *change in edits:
        own.set(card, *change) if change else own.do("delete", card)
    own.save(name, theirs)
    own.take()
    cards = {
        each.name: [each.typed.get(key) for key in ("text", "cost")]
        for each in own.session.entries.by_key.values()
    }
    assert (cards if isinstance(both, dict) else own.text(name)) == both


@pytest.mark.parametrize(
    ("name", "typed", "lines"), [("cards.csv", NOTED, {"top": 1}), ("cards.yaml", COMMENTED, {"size": 2})]
)
def test_a_deleted_card_comes_back_with_its_notes_after_a_sort(desk, name, typed, lines):
    own = desk(files={name: typed})
    own.do("delete", "Fox")
    own.save(name, reorder(typed, 2, 0, **lines))
    own.do("undo")
    assert own.text(name) == reorder(typed, 2, 0, 1, **lines)


def test_undo_passes_a_file_that_has_gone_and_spares_one_that_is_read_only(desk):
    own = desk(files={"+game.yaml": "decks: {a: {}, b: {}}", "a.yaml": DUCK, "b.yaml": FOX})
    own.set("Duck", "text", "Mine"), own.set("Fox", "text", "Mine")
    (own.folder / "b.yaml").unlink()
    (own.folder / "a.yaml").chmod(0o444)
    with pytest.raises(EditConflict):
        own.do("undo")
    with pytest.raises(EditRefused, match="read-only"):
        own.do("undo")
    (own.folder / "a.yaml").chmod(0o644)
    own.do("undo")
    assert own.text("a.yaml") == DUCK


def test_undoing_a_sections_first_key_keeps_anothers(desk):
    own = desk(files={"cards.yaml": DUCK})
    own.set("settings/colours", "main", "red")
    own.save("game.yaml", own.text("game.yaml") + "  accent: blue\n")
    own.do("undo")
    assert own.text("game.yaml").endswith("colours:\n  accent: blue\n")
