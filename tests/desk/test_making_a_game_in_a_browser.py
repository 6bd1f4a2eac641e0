"""A game of one's own, made in the preview's page in Chromium, beside a text editor and a second tab."""

import base64
import io
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from PIL import Image
from playwright.sync_api import expect

import deckwright
from deckwright.layout.text.fonts import FONTS_FOLDER
from installed import require
from previews import becomes, field, opening, press, showing
from support import CONTENT

pytestmark = pytest.mark.trial

FOX, DUCK, ANT = (
    "- {name: Fox, text: Quick}\n",
    "- {name: Duck, text: Quack}\n",
    "- {name: Ant, text: Small}\n",
)
CARDS = FOX + DUCK + ANT
LAYOUT = """shapes:
  - {type: box, x: 10, y: 20, w: 30, h: 10, fill: main}  # the band
  - {type: stack, x: 5, y: 50%, w: 100% - 10, h: 10, shapes: [{type: text, text: "{{ name }}"}]}
"""
DROP = """(target, [name, data]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (each) => each.charCodeAt(0))], name));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def picture(colour):
    Image.new("RGB", (900, 900), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def drop(target, name, data):
    target.evaluate(DROP, [name, base64.b64encode(data).decode()])


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+v")


def setting(page, heading):
    return field(page, heading, "settings-form")


def test_the_starter_becomes_a_game_of_ones_own(preview):
    folder, page = preview(CONTENT / "plain")
    settings = folder / "game.yaml"
    press(page, "Game")
    setting(page, "title").fill("Night Market")
    expect(page.locator("#title")).to_have_text("Night Market")
    press(page, "Colours")
    page.locator(".field", has=page.get_by_label("main", exact=True)).locator("[type=color]").fill("#402060")
    becomes(page, settings, lambda text: '  main: "#402060"\n' in text)
    press(page, "Fonts")
    page.get_by_title("Choose the font").first.click()
    page.locator("dialog [type=file]").set_input_files(FONTS_FOLDER / "Lexend-Bold.ttf")
    expect(setting(page, "display")).to_have_value("fonts/Lexend-Bold.ttf")
    press(page, "Keywords")
    expect(page.locator("#settings-form:not([inert])")).to_contain_text("at its end")
    page.locator("#settings-form").get_by_label("A new field's name").press_sequentially("snack\n")
    page.keyboard.type("**snack**")
    press(page, "Checks")
    press(page, "Check a count")
    page.keyboard.type("enough")
    setting(page, "deck").last.fill("cards")
    setting(page, "count").last.fill("35")
    expect(page.locator("#settings-findings")).to_contain_text("enough")
    setting(page, "count").last.fill("36")
    becomes(page, settings, lambda text: "  - name: enough\n    deck: cards\n    count: 36\n" in text)

    press(page, "tiles")
    press(page, "Remove this deck…")
    expect(page.locator("dialog")).to_contain_text("tiles.yaml is kept as tiles.yaml.bak")
    press(page, "Remove it")
    expect(page.locator("#parts")).not_to_contain_text("tiles")
    page.get_by_label("Its kind").select_option("tokens")
    page.get_by_label("A new deck's name").press_sequentially("coins\n")
    expect(page.locator("#settings-title")).to_have_text("coins")
    setting(page, "size").fill("30mm")

    press(page, "rules")
    press(page, "Edit its text")
    before = page.locator("#large img").get_attribute("src")
    field(page, "text").press("Control+End")
    expect(page.locator("#name")).to_have_text("rules-2")
    page.keyboard.type("\nPay with ")
    press(page, "+ piece")
    page.keyboard.type("coins")
    page.get_by_role("button", name="coins:New").click()
    becomes(page, folder / "rules.md", lambda text: text.endswith("\nPay with ![](<card:coins:New>)"))
    expect(page.locator("#large img")).not_to_have_attribute("src", before)
    expect(page.get_by_role("status")).to_contain_text("No findings")
    assert deckwright.check(folder).findings == ()
    assert (
        'keywords:\n  snack: "**snack**"' in settings.read_text()
        and "coins: {kind: tokens, size: 30mm}" in settings.read_text()
    )


def test_a_picture_is_dropped_in_and_an_icon_is_found(preview):
    folder, page = preview(files={"cards.yaml": "- {name: Fox, icon: star}\n- name: Owl\n"})
    cards = folder / "cards.yaml"
    opening(page, "Fox")
    page.get_by_title("Choose the icon").click()
    page.keyboard.type("paw print")
    press(page, "paw-print")
    becomes(page, cards, "- {name: Fox, icon: paw-print}\n- name: Owl\n")
    drop(page.locator("#large"), "my fox.png", picture("red"))
    becomes(page, cards, lambda text: "image: art/my-fox.png}" in text)
    drop(page.locator("#large"), "my fox.png", picture("blue"))
    press(page, "Keep both")
    becomes(page, cards, lambda text: "image: art/my-fox-2.png}" in text)
    drop(page.locator("#large"), "broken.png", b"nonsense")
    expect(page.locator("#notices")).to_contain_text("is not a picture that can be read")
    press(page, "Next")
    expect(field(page, "name")).to_have_value("Owl")
    page.get_by_title("Choose the picture").click()
    expect(page.locator("dialog img").first).to_have_js_property("naturalWidth", 256)
    press(page, "art/my-fox.png")
    becomes(page, cards, lambda text: text.endswith("- name: Owl\n  image: art/my-fox.png\n"))
    assert (folder / "art" / "my-fox.png").read_bytes() == picture("red")
    assert len(list((folder / "art").iterdir())) == 2


def test_a_table_is_typed_in_and_pasted_into(preview):
    folder, page = preview(
        files={"cards.csv": "name,text\nFox,Quick\nOwl,Wise\n"}, permissions=["clipboard-write"]
    )
    cards = folder / "cards.csv"
    press(page, "Table")
    page.get_by_role("cell", name="Quick").click()
    page.keyboard.type("Sly\nOld")
    page.keyboard.press("Tab")
    page.keyboard.type("2")
    becomes(page, cards, typed := "name,text,count\nFox,Sly,\nOwl,Old,2\n")
    page.get_by_role("cell", name="Owl").click()
    page.keyboard.type("oops")
    becomes(page, cards, typed.replace("Owl", "oops"))
    page.keyboard.press("Escape")
    becomes(page, cards, typed)
    expect(page.locator("#rows :focus")).to_have_value("Owl")
    paste(page, 'Elk\t"Tall,\n""very"""\r\nEmu\t"Fast" bird\r\n')
    becomes(page, cards, 'name,text,count\nFox,Sly,\nElk,"Tall,\n""very""",2\nEmu,"""Fast"" bird",\n')
    expect(page.locator("#rows :focus")).to_have_value("Elk")
    page.keyboard.press("Control+z")
    becomes(page, cards, typed)
    page.get_by_role("cell", name="Fox").click()
    paste(page, "a\tb\t1\ttoo far\n")
    expect(page.locator("#notices")).to_contain_text("Nothing was pasted")
    paste(page, "Cost\tText\tName\n3\tNew text\tAnt\n")
    becomes(page, cards, "name,text,count,Cost\nAnt,New text,,3\nOwl,Old,2,\n")
    page.get_by_role("button", name="Add a row").dblclick()
    expect(page.locator("#rows tr").last.get_by_label("name", exact=True)).to_be_focused()
    page.keyboard.type("Bee")
    becomes(page, cards, "name,text,count,Cost\nAnt,New text,,3\nOwl,Old,2,\nBee,,,\n")
    page.reload()
    expect(page.locator("#rows tr")).to_have_count(3)
    page.get_by_label("Delete this row").first.click()
    expect(page.locator("#notices")).to_contain_text("Deleted a row.")
    press(page, "Empty the column text")
    becomes(page, cards, "name,text,count,Cost\nOwl,,2,\nBee,,,\n")
    press(page, "Undo")
    expect(page.locator("#notices")).to_be_empty()


def test_shapes_are_dragged_set_added_and_deleted(preview):
    folder, page = preview(files={"cards.yaml": "- {name: Fox, cost: 3}\n", "layouts/cards.yaml": LAYOUT})
    layout = folder / "layouts" / "cards.yaml"
    opening(page, "Fox")
    expect(page.locator("#large .face").first.locator(".mark")).to_have_count(3)
    box = page.locator("#large .face").first.bounding_box()

    def drag(*points):
        for number, (x, y) in enumerate(points):
            page.mouse.move(box["x"] + x * box["width"] / 63.5, box["y"] + y * box["width"] / 63.5, steps=3)
            page.mouse.up() if number else page.mouse.down()

    drag((20, 25), (25, 22))
    becomes(page, layout, moved := LAYOUT.replace("x: 10, y: 20", "x: 15, y: 17"))
    expect(field(page, "x", "shape-form")).to_have_value("15")
    drag((45, 27), (50, 37))
    becomes(page, layout, moved := moved.replace("w: 30, h: 10", "w: 35, h: 20"))
    expect(field(page, "w", "shape-form")).to_have_value("35")
    drag((30, 46), (32, 56))  # by its text, which moves the stack
    page.keyboard.press("ArrowRight")
    becomes(page, layout, moved := moved.replace("x: 5, y: 50%", "x: 7.5, y: 50% + 10"))
    expect(field(page, "x", "shape-form")).to_have_value("7.5")
    field(page, "y", "shape-form").fill("{{ nothing }}")
    expect(page.locator("#problems")).to_contain_text("undefined-name")
    field(page, "y", "shape-form").fill("60")
    becomes(page, layout, moved := moved.replace("50% + 10", "60"))
    expect(page.locator("#problems")).to_be_empty()
    press(page, "Move up")
    becomes(page, layout, "".join(moved.splitlines(keepends=True)[n] for n in (0, 2, 1)))
    page.get_by_label("Add a shape").select_option("icon")
    expect(field(page, "name", "shape-form")).to_have_value("star")
    page.get_by_role("button", name="Delete the shape").dblclick()
    becomes(page, layout, lambda text: "star" not in text)
    press(page, "Fields")
    press(page, "Put it on the card")
    becomes(page, layout, lambda text: "{{ cost | default('') }}" in text)
    expect(page.locator(".mark.chosen.movable")).to_have_count(1)
    expect(page.locator("#notices")).to_be_empty()


def test_a_built_in_layout_is_chosen_and_its_first_edit_copies_it(preview):
    folder, page = preview(files={"cards.yaml": CARDS})
    opening(page, "Fox")
    press(page, "Layout")
    press(page, "Choose the front…")
    expect(page.locator("dialog img").last).not_to_have_js_property("naturalWidth", 0)
    press(page, "prompt")
    becomes(page, folder / "game.yaml", lambda text: "cards: {front: prompt}" in text)
    expect(page.locator("#about-shape")).to_contain_text("copies this layout to layouts/prompt.yaml")
    for kind in ("text", "circle"):
        page.get_by_label("Add a shape").select_option(kind)
        expect(page.locator("#notices")).to_contain_text("now your own copy, layouts/prompt.yaml")
        expect(page.locator("#shapes :checked")).to_contain_text(kind)
        press(page, "Undo")
        expect(page.locator("#about-shape")).to_contain_text("copies this layout")
    page.get_by_label("Shapes").select_option(index=0)
    field(page, "background", "shape-form").fill("navy")
    becomes(
        page, folder / "layouts" / "prompt.yaml", lambda text: "background: navy" in text.replace('"', "")
    )


def test_the_open_card_is_followed_through_a_sort_a_deletion_and_a_reload(preview):
    folder, page = preview(files={"cards.yaml": CARDS})
    cards = folder / "cards.yaml"
    opening(page, "Duck")
    cards.write_text(DUCK + ANT + FOX)
    expect(page.locator("#which")).to_have_text("1 of 3")
    field(page, "text").fill("Mine")
    becomes(page, cards, (mine := DUCK.replace("Quack", "Mine")) + ANT + FOX)
    cards.write_text(ANT + FOX)
    expect(page.locator("#form")).to_contain_text("no longer in its file")
    field(page, "text").fill("While away")
    expect(page.locator("#notices")).to_contain_text("Your text: While away")
    cards.write_text(ANT + FOX + mine)
    becomes(page, cards, ANT + FOX + DUCK.replace("Quack", "While away"))
    expect(page.locator("#notices")).to_be_empty()
    field(page, "name").fill("Drake é")
    expect(page.locator("#name")).to_have_text("Drake é")
    page.reload()
    expect(field(page, "text")).to_have_value("While away")


def test_what_is_typed_while_the_next_card_comes_is_not_lost(preview):
    folder, page = preview(files={"cards.yaml": CARDS})
    held = []
    opening(page, "Fox")
    field(page, "text").focus()
    page.route("**/form?*", lambda route: held.append(route), times=1)
    page.keyboard.press("PageDown")
    page.keyboard.type(" loudx")
    page.keyboard.press("Backspace")
    expect(page.locator("#name")).to_have_text("Duck")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    becomes(page, folder / "cards.yaml", CARDS.replace("Quack", "Quack loud"))


def test_a_save_that_is_tried_again_takes_the_newest_typing(preview):
    folder, page = preview(files={"cards.yaml": CARDS})
    cards, held = folder / "cards.yaml", []
    opening(page, "Fox")
    expect(field(page, "text")).to_have_value("Quick")
    cards.write_text(CARDS + "- {half")
    field(page, "text").fill("First")
    expect(page.locator("#notices")).to_contain_text("Your text: First")
    page.route("**/edit", lambda route: held.append(route), times=1)
    field(page, "text").fill("First and second")
    expect(page.locator("#notices")).to_contain_text("Not saved yet")
    cards.write_text(CARDS)
    expect(page.locator("#problems")).to_be_empty()
    held[0].continue_()
    expect(page.locator("#notices")).to_be_empty()
    field(page, "name").fill("Vixen")
    becomes(page, cards, CARDS.replace("Fox, text: Quick", "Vixen, text: First and second"))


def test_a_picture_dropped_on_a_rulebook_in_a_folder_is_the_one_that_it_shows(preview):
    decks = "decks: {cards: {}, rules: {kind: rulebook, file: text/rules.md}}"
    folder, page = preview(files={"+game.yaml": decks, "cards.yaml": CARDS, "text/rules.md": "Look: "})
    (folder / "text/art").mkdir()
    (folder / "text/art/fox.png").write_bytes(picture("blue"))  # which is what art/fox.png means in there
    press(page, "Game")
    press(page, "rules")
    press(page, "Edit its text")
    field(page, "text").press("Control+End")
    drop(field(page, "text"), "fox.png", picture("red"))
    becomes(page, folder / "text/rules.md", lambda text: "fox.png" in text)
    assert deckwright.check(folder).findings == ()
    assert (folder / "text/rules.md").read_text() == "Look: ![](<../art/fox.png>)"


def test_a_rename_is_mended_and_a_second_click_does_nothing(preview):
    files = {"+game.yaml": "decks: {cards: {}, rules: {kind: rulebook}}", "rules.md": "![](card:fox)\n"}
    folder, page = preview(files=files | {"cards.yaml": CARDS})
    page.get_by_role("button", name="Add", exact=True).dblclick()
    expect(field(page, "name")).to_have_value("New")
    press(page, "← All")
    opening(page, "Fox")
    field(page, "name").fill("Vixen")
    page.get_by_role("button", name="Mend them").dblclick()
    becomes(page, folder / "rules.md", "![](card:Vixen)\n")
    expect(page.locator("#pinned")).to_have_text("")
    assert (folder / "cards.yaml").read_text() == CARDS.replace("Fox", "Vixen") + "- {name: New}\n"


def test_a_fix_is_applied_once_and_a_crossword_becomes_a_special_card(preview):
    typed = "- {id: three, points: 2, count: 6, grid: ___}\n- {id: mine, points: 1, grid: Z__}\n"
    folder, page = preview("small-dice-t", {"cards.yaml": typed})
    opening(page, "mine")
    page.locator("#verdict").get_by_role("button", name="Apply: make the Z a Wild").dblclick(delay=100)
    expect(page.locator("#verdict")).to_contain_text("Odds alone")
    expect(page.locator("#notices")).to_be_empty()
    page.get_by_text("More fields").click()
    field(page, "kind").select_option("bonus")
    press(page, "Apply: remove its grid")
    becomes(page, folder / "cards.yaml", typed.replace("grid: Z__", "kind: bonus"))
    press(page, "Undo")
    press(page, "Remove grid")
    expect(page.locator("#problems")).to_be_empty()
    becomes(page, folder / "cards.yaml", typed.replace("grid: Z__", "kind: bonus"))


def test_paper_that_is_tried_on_the_sheets_can_be_kept(preview):
    folder, page = preview(files={"cards.yaml": CARDS})
    press(page, "Print sheets")
    page.locator("#printing").get_by_label("Paper").select_option("letter")
    press(page, "Keep them in game.yaml")
    becomes(page, folder / "game.yaml", lambda text: text.endswith("print:\n  paper: letter\n"))
    expect(page.locator("#about-sheets")).not_to_contain_text("until you leave")


def test_two_tabs_edit_one_card(browser, preview):
    folder, one = preview(files={"cards.yaml": CARDS})
    cards = folder / "cards.yaml"
    opening(one, "Duck")
    with showing(browser, one.url) as other:
        field(other, "text").fill("From the other")
        field(one, "name").fill("Drake")
        becomes(one, cards, FOX + "- {name: Drake, text: From the other}\n" + ANT)
        expect(field(other, "name")).to_have_value("Drake")
        expect(field(one, "text")).to_have_value("From the other")
        held = []
        other.route("**/edit", lambda route: held.append(route), times=1)
        field(other, "text").fill("Late")
        expect(other.locator("#notices")).to_contain_text("Not saved yet")
        field(one, "text").fill("Early")
        becomes(one, cards, lambda text: "Early" in text)
        held[0].continue_()
        expect(other.locator("#notices")).to_contain_text("The file's text: Early")
        press(other, "Write mine")
        expect(field(one, "text")).to_have_value("Late")
        press(one, "Undo")
        expect(field(other, "text")).to_have_value("Early")
        for page in (one, other):
            expect(page.locator("#notices")).to_be_empty()


@contextmanager
def vim(file, *settings):
    """Vim with the file open. It is given commands, which end once it has carried them out."""
    program = require(shutil.which("vim"), "no Vim on the PATH")
    done = file.parent.parent / "done"
    with subprocess.Popen([program, "--clean", "-e", "-s", file], stdin=subprocess.PIPE, text=True) as editor:

        def command(*lines):
            done.unlink(missing_ok=True)
            print(*lines, f"call writefile([], '{done}')", sep="\n", file=editor.stdin, flush=True)
            for _ in range(600):
                if done.exists():
                    return
                time.sleep(0.05)
            pytest.fail(f"Vim is stuck at {lines}")

        try:
            command("set nomodeline", *settings)
            yield command
        finally:
            editor.kill()


# Vim writes in place, or else moves the old file away and writes a new one.
@pytest.mark.skipif(os.name == "nt", reason="Vim's streams differ there")
@pytest.mark.parametrize("how", ["set backupcopy=yes", "set backupcopy=no backup"])
def test_an_edit_survives_a_save_from_vims_older_copy(preview, how):
    folder, page = preview(files={"cards.yaml": CARDS})
    cards = folder / "cards.yaml"
    opening(page, "Duck")
    with vim(cards, how) as command:
        field(page, "text").fill("Mine")
        becomes(page, cards, CARDS.replace("Quack", "Mine"))
        # Under another name first, or Vim would stop to ask about the file having changed.
        command("sort", "%s/Small/Tiny/", f"file {cards}.other", f"write! {cards}")
        expect(page.locator("#notices")).to_contain_text("text of Duck: Quack → Mine")
        expect(page.get_by_role("button", name="Undo")).to_be_enabled()
        press(page, "Put mine back")
        becomes(page, cards, both := (ANT + DUCK + FOX).replace("Quack", "Mine").replace("Small", "Tiny"))
        command(f"edit! {cards}", "%s/Quick/Sly/", "write")
        becomes(page, cards, both.replace("Quick", "Sly"))
    page.get_by_role("button", name="Next").click()
    expect(field(page, "text")).to_have_value("Sly")
    expect(page.locator("#notices")).to_be_empty()
    press(page, "Undo")
    becomes(page, cards, both.replace("Quick", "Sly").replace("Mine", "Quack"))
