"""Dice-T without dice: the roll slips, read back from their PDF, and the roller in Chromium."""

from collections import Counter
from itertools import combinations, product

import brute_force
import pytest
from playwright.sync_api import expect

import deckwright
from installed import chromium, debian_font
from support import CONTENT, GAMES, MM, centre, page_objects, page_texts, run

DICE = ["AAAEEO", "CCCTTT", "AEIOUU", "NNRRST", "TTTTTX"]
FILES = {
    "dice.yaml": "".join(f"- faces: {die}\n" for die in DICE),
    "cards.yaml": "- {id: a, points: 2, count: 12, grid: ___}\n",
    "words.txt": "cat\ncut\nnut\nrat\n",
}


def slips(file, dice):
    """Read each slip's roll from the lines of text that are nothing but its letters."""
    letters = "".join(
        "".join(line.split()) for page in page_texts(file) for line in page.splitlines() if line.isupper()
    )
    return [letters[start : start + dice] for start in range(0, len(letters), dice)]


@pytest.fixture
def five_dice(game):
    """Give a game with so few dice that their odds are easy to count."""
    return game("small-dice-t", FILES)


def test_the_slips_have_the_odds_of_the_dice(five_dice, tmp_path):
    rolls = slips(deckwright.render(five_dice, tmp_path, only="rolls", rolls=1200).files[0], 5)
    assert len(rolls) == 1200
    for die, faces in enumerate(DICE):
        assert Counter(roll[die] for roll in rolls) == Counter(faces * 200)
    for one, other in combinations(range(5), 2):  # the dice are independent, to four standard errors
        for pair, ways in Counter(product(DICE[one], DICE[other])).items():
            seen = sum((roll[one], roll[other]) == pair for roll in rolls)
            assert abs(seen - 1200 * ways / 36) < 4 * (1200 * ways / 36) ** 0.5
    needs = [{"".join(sorted(word)) for word in ("CAT", "CUT", "NUT", "RAT")}]
    filled = sum(brute_force.fits(needs, roll) for roll in rolls) / 1200
    assert filled == pytest.approx(deckwright.check(five_dice).analysis["cards"]["a"]["odds"], abs=0.03)


def test_there_are_slips_for_a_whole_game_and_a_seed_gives_others(five_dice, game, tmp_path):
    def printed(folder, *flags):
        run("pdf", folder, "--out", tmp_path / "out", "--only", "rolls", *flags)
        return tmp_path / "out" / folder.name / "rolls.pdf"

    first = slips(printed(five_dice), 5)
    assert len(first) >= deckwright.load(five_dice).model.setup.most * 10
    assert "reroll" not in page_texts(printed(five_dice))[0]
    assert slips(printed(five_dice), 5) == first != slips(printed(five_dice, "--seed", 1), 5)
    settings = "format: 1\nrules: dice-t\ntitle: T\nwords: {file: words.txt}\nvariant: everyone-rerolls\n"
    rerolling = printed(game("small-dice-t", FILES | {"game.yaml": settings}, "again"))
    assert len(slips(rerolling, 5)) == 48  # ten rounds and a spare for each of four, on whole sheets
    assert "If you have a reroll" in page_texts(rerolling)[0]


def test_they_are_one_sided_large_and_can_be_left_out(five_dice, tmp_path):
    pages = page_objects(deckwright.render(five_dice, tmp_path, only="rolls", paper="letter").files[0])
    for page in pages:
        letters = [char for char in page["chars"] if char["size"] > 18]
        assert len(letters) == 8 * 5
        assert all(6.35 * MM < centre(char)[1] < 792 - 6.35 * MM for char in letters)
    files = deckwright.render(five_dice, tmp_path, rolls=0).files
    assert "rolls" not in [file.stem for file in files]
    assert "roll slip" not in page_texts(files[0])[0]
    assert "0 to 5,000" in run("pdf", five_dice, "--rolls", -1, status=2).stderr
    assert "has no rolls" in run("pdf", CONTENT / "plain", "--only", "rolls", status=2).stderr


@pytest.mark.parametrize("dice", [1, 7, 17, 24])
@pytest.mark.parametrize("paper", ["a4", "80x110mm"])
@pytest.mark.trial
def test_any_number_of_dice_fits_on_any_paper(game, tmp_path, dice, paper):
    files = FILES | {"dice.yaml": f"- {{faces: WWWMMM, count: {dice}}}", "words.txt": "wow\n"}
    folder = game("small-dice-t", files | {"cards.yaml": "- {id: a, points: 2, count: 12, grid: WO_}\n"})
    output = deckwright.render(folder, tmp_path, paper=paper, rolls=2, worksheets=1, answers=True)
    assert [f for f in output.findings if f.code not in ("few-hands-possible", "undecided")] == []


def test_letters_that_only_a_layouts_own_font_has_still_print(game, tmp_path):
    own = 'shapes: [{type: text, text: "{{ letter | default(1) }}", font: kana, x: 4, y: 4, w: 5, h: 5}]'
    files = {
        "+game.yaml": "fonts: {kana: kana.ttf}\n",
        "kana.ttf": debian_font("NotoSansGeorgian-Regular.ttf").read_bytes(),
        "dice.yaml": "- {faces: ႠႠႠႡႡႡ, count: 4}",
        "cards.yaml": "- {id: a, points: 2, count: 12, grid: __}",
        "words.txt": "ႠႡ\n",
        **{f"layouts/{name}.yaml": own for name in ("sticker", "rules")},
    }
    assert (
        "Ⴀ" in page_texts(deckwright.render(game("small-dice-t", files), tmp_path, only="rolls").files[0])[0]
    )


@pytest.fixture(scope="module")
def browser():
    """Give one Chromium for all these tests."""
    with chromium() as started:
        yield started


@pytest.fixture
def phone(browser, tmp_path):
    """Opens a game's roller with the network off. Nothing else may be asked for, and nothing may fail."""
    context, trouble = browser.new_context(offline=True, has_touch=True, reduced_motion="reduce"), []

    def open_it(folder, width=360, height=640):
        [file] = deckwright.export(folder, "roller", tmp_path / "out").files
        page = context.new_page()
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.on(
            "request",
            lambda request: request.url.startswith((file.as_uri(), "data:")) or trouble.append(request),
        )
        page.set_viewport_size({"width": width, "height": height})
        page.goto(file.as_uri())
        return page

    yield open_it
    context.close()
    assert trouble == []


@pytest.mark.trial
def test_the_roller_hides_the_roll_then_throws_only_the_dice_that_are_not_kept(five_dice, phone):
    page = phone(five_dice)
    page.evaluate("() => { setTimeout = (wake) => wake(); }")  # the buttons don't rest between taps
    dice = page.locator(".die")
    expect(dice).to_have_text([""] * 5)
    expect(page.locator("#reroll")).to_be_disabled()
    page.tap("#roll")
    first = dice.all_inner_texts()
    for die in (0, 2):
        dice.nth(die).tap()
    throw = """([button, times]) => Array.from({length: times}, () => {
        document.getElementById(button).click();
        return [...document.querySelectorAll(".die")].map((die) => die.textContent);
    })"""
    rerolls = page.evaluate(throw, ["reroll", 300])
    assert [{roll[die] for roll in rerolls} for die in range(5)] == [
        {first[die]} if die in (0, 2) else set(faces) for die, faces in enumerate(DICE)
    ]
    expect(page.get_by_role("status")).to_have_text("Roll 1 · rerolls: 300")
    page.evaluate("history.replaceState = () => {}")  # thousands of saves take half a minute
    rolls = page.evaluate(throw, ["roll", 12_000])[1::2]  # each new roll takes two taps
    for die, faces in enumerate(DICE):  # the browser's chance has no seed, so to six standard errors
        shares = {letter: count / 6000 for letter, count in Counter(roll[die] for roll in rolls).items()}
        assert shares == pytest.approx({letter: faces.count(letter) / 6 for letter in faces}, abs=0.04)


def test_a_reload_keeps_the_roll(five_dice, phone):
    page = phone(five_dice)
    page.tap("#roll")
    page.locator(".die").nth(1).tap()
    page.tap("#reroll")
    expect(page.locator("#reroll")).to_be_enabled()
    before = page.locator("body").aria_snapshot()
    assert "[pressed]" in before
    page.reload()
    assert page.locator("body").aria_snapshot() == before


def test_no_stray_or_double_tap_loses_a_round(five_dice, phone):
    page = phone(five_dice)
    dice, count = page.locator(".die"), page.get_by_role("status")
    page.dblclick("#roll")
    dice.nth(1).tap()
    page.dblclick("#reroll")
    expect(count).to_have_text("Roll 1 · rerolls: 1")
    before = dice.all_inner_texts()
    page.dblclick("#roll")
    page.get_by_role("button", name="Keep these dice").tap()
    expect(count).to_have_text("Roll 1 · rerolls: 1")
    assert dice.all_inner_texts() == before and dice.nth(1).get_attribute("aria-pressed") == "true"
    page.tap("#roll")
    page.get_by_role("button", name="Yes, roll").tap()
    expect(count).to_have_text("Roll 2 · rerolls: 0")


def test_a_stray_reroll_can_be_undone_even_after_a_reload(phone):
    page = phone(CONTENT / "dice-t")
    dice, undo = page.locator(".die"), page.get_by_role("button", name="Undo")
    page.tap("#roll")
    before = dice.all_inner_texts()
    expect(undo).to_have_count(0)
    page.tap("#reroll")
    page.reload()
    undo.tap()
    expect(page.get_by_role("status")).to_have_text("Roll 1 · rerolls: 0")
    expect(undo).to_have_count(0)
    assert dice.all_inner_texts() == before


def test_dice_that_differ_show_their_letters_or_their_names(five_dice, phone, game):
    def list_names(folder):
        return [die.get_attribute("data-name") for die in phone(folder).locator(".die").all()]

    assert list_names(five_dice) == [" ".join(faces) for faces in DICE]
    dice = "- {name: Attack, faces: [1, 2, 3, 4], count: 2}\n- {name: Guard, faces: [0, 0, 1, 2]}"
    files = {"+game.yaml": "decks: {dice: {kind: dice}}", "dice.yaml": dice}
    assert list_names(game(None, files, "mixed")) == ["Attack", "Attack", "Guard"]
    assert list_names(game(None, files | {"dice.yaml": dice.split("\n")[0]}, "alike")) == [None, None]


@pytest.mark.parametrize(("width", "height"), [(320, 568), (740, 360)])
@pytest.mark.trial
def test_its_letters_are_large_and_all_on_a_small_screen(phone, width, height):
    page = phone(GAMES / "format-1" / "dice-t" if width > height else CONTENT / "dice-t", width, height)
    page.tap("#roll")
    for button in page.locator("button").all():
        box = button.bounding_box()
        assert (
            min(box["x"], box["y"], width - box["x"] - box["width"], height - box["y"] - box["height"]) >= 0
        )
        assert min(box["width"], box["height"]) >= 44
    assert float(page.locator(".die").first.evaluate("die => getComputedStyle(die).fontSize")[:-2]) >= 48


def test_a_designers_text_stays_text_in_it(game, phone):
    nasty = "</script><img src=x onerror=alert(1)>{{ 7*7 }}"
    settings = f"format: 1\nrules: dice-t\nwords: {{file: words.txt}}\ntitle: '{nasty}'\nletter_case: lower\n"
    page = phone(
        game("small-dice-t", FILES | {"game.yaml": f"{settings}labels: {{roller_hint: '{nasty}'}}\n"})
    )
    page.tap("#roll")
    expect(page.locator("h1")).to_have_text(nasty)
    expect(page.locator("#hint")).to_have_text(nasty)
    assert page.locator("img").count() == 0
    assert "".join(page.locator(".die").all_inner_texts()).islower()
