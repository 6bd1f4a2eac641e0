"""What the report says. test_report_in_a_browser.py has how it looks."""

import re
import shlex

import lxml.html
import pytest

import deckwright
from deckwright.analysis import FullAnalysis
from deckwright.core.charts import Bar, Bars
from deckwright.report.plots import fit_axis, plot_bars
from deckwright.report.verdict import collect_advice
from deckwright.rules.registry import find_rules
from deckwright.rules.simulation_charts import chart_simulation
from support import CONTENT, GAMES, run

CARDS = """\
    - {name: Forest, type: land, count: 12}
    - {name: Bear, type: beast, cost: 1, count: 24, text: Eats **all** the honey}
    - {name: Bolt, type: spell, cost: 4, count: 24, tags: [fire, quick]}
"""
CHECKS = """\
    checks:
      - {name: sixty, count: {min: 60}}
      - {name: start, draw: 7, want: [{where: {type: land}, min: 2, max: 4}, {sum: cost}], odds: {min: 0.6}}
"""


class Page:
    def __init__(self, file):
        self.html = file.read_text("utf-8")
        self.tree = lxml.html.fromstring(self.html)

    def texts(self, path):
        return [" ".join(" ".join(node.itertext()).split()) for node in self.tree.xpath(path)]

    def panel(self, title):
        return self.texts(f'//section[(h3|h4)[contains(., "{title}")]]')[0]

    @property
    def verdict(self):
        return self.texts('//*[@id="verdict"]')[0]

    @property
    def steps(self):
        return self.texts('//*[@id="verdict"]//li')

    def linked_cards(self, path):
        anchors = [href[1:] for href in self.tree.xpath(f"{path}//a/@href") if href.startswith("#card-")]
        return [self.texts(f'//figure[@id="{anchor}"]//b')[0] for anchor in anchors]


@pytest.fixture
def report(tmp_path):
    def made(folder, *flags, status=0):
        run(
            "report",
            folder,
            "--out",
            tmp_path / "report.html",
            "--jobs",
            1,
            *(flags or ("--games", 0)),
            status=status,
        )
        return Page(tmp_path / "report.html")

    return made


def test_it_is_one_file_of_the_same_bytes_whose_links_all_lead_somewhere(game, report):
    folder = game(
        "small-dice-t", {"+cards.yaml": '- {id: "<script>x</script>\\u202e", points: 1, grid: Q_}\n'}
    )
    page = report(folder, "--games", 10, status=1)
    assert report(folder, "--games", 10, status=1).html == page.html
    assert page.html.count('<img src="data:image/png') == 15
    assert not re.search(r'<script|(src|href)="(?!data:|#)|url\(|\u202e|`|-0\.00\b', page.html)
    ids = page.tree.xpath("//@id")
    assert len(ids) == len(set(ids)) and {href[1:] for href in page.tree.xpath("//a/@href")} <= set(ids)


def test_it_leads_with_the_verdict_and_what_to_change(report):
    page = report(GAMES / "small-dice-t", status=1)
    assert page.texts("//h2")[0] == "The game doesn't work yet."
    assert re.match(
        r'error "no-fill" can.t be filled: .* Or make the Z a Wild: 98%.* line 29 · 3 more like it',
        page.steps[0],
    )
    assert page.linked_cards('//*[@id="verdict"]//li[1]') == [
        "no-fill",
        "no-letter",
        "one-die-twice",
        "wild-two-ways",
    ]
    assert page.linked_cards('//*[@id="verdict"]//li[2]') and page.steps[1].startswith(
        "warning Only 22% of hands"
    )
    assert "4 errors and 4 warnings" in page.html
    assert page.texts('//section[contains(@class, "group")]/h3')[0] == "4 errors unsolvable-card"


@pytest.mark.parametrize(
    ("base", "files", "status", "headline"),
    [
        (CONTENT / "tidbit", {}, 0, "The game works. 36 themes"),
        (
            CONTENT / "tidbit",
            {"+themes.yaml": "- {name: Ideas, accept: [unproved-theme]}"},
            0,
            "isn't proved",
        ),
        (None, {"cards.yaml": CARDS}, 0, "Whether it plays well is untested"),
        (
            None,
            {"cards.yaml": CARDS, "+game.yaml": CHECKS.replace("0.6", "0.4")},
            0,
            "The game passes its checks.",
        ),
        (None, {"cards.yaml": CARDS, "+game.yaml": CHECKS}, 1, "The game doesn't work yet."),
        (None, {"cards.yaml": "- {name: A, image: lost.png}"}, 1, "The game can't be printed yet."),
        (None, {"cards.yaml": "- {name: A}\n- {name: B, count: many}"}, 1, "The game can't be checked yet."),
    ],
)
def test_the_verdict_claims_only_what_is_proved(game, report, base, files, status, headline):
    page = report(game(base, files), status=status)
    assert headline in page.verdict
    assert ("needs changing" in page.verdict) == (status == 0)


@pytest.mark.trial
def test_a_card_that_settles_a_round_is_named_though_nothing_is_wrong(game, report):
    folder = game(CONTENT / "dice-t", {"+cards.yaml": "- {id: jackpot, kind: bonus, points: 25}\n"})
    page = report(folder, "--games", 40)
    assert "but 1 thing is worth changing" in page.verdict and "No errors and no warnings" in page.html
    assert re.match(r'advice "jackpot" settles a round.* points ahead.* Lower its points', page.steps[0])
    assert page.linked_cards('//*[@id="verdict"]') == ["jackpot"]
    hardness = [float(text) for text in page.texts('//section[contains(h3, "hardest first")]//td[2]')]
    assert len(hardness) == 42 and hardness == sorted(hardness, reverse=True)
    terms = set(page.texts("//dt"))
    assert {
        f"{term}:" for term in ("Odds alone", "Hand odds", "Holder calls", "Filled", "Likely range")
    } <= terms
    assert "In a hand" not in page.html


@pytest.mark.parametrize(("lost", "status"), [("[AO]", 0), ("[AEO]", 1), ("[AEIOUY]", 1)])
@pytest.mark.trial
def test_with_poor_dice_it_begins_with_the_dice(game, report, lost, status):
    dice = (CONTENT / "dice-t" / "dice.yaml").read_text()
    dice = re.sub("faces: .*", lambda line: re.sub(lost, "X", line[0]), dice)
    page = report(game(CONTENT / "dice-t", {"dice.yaml": dice}), "--games", 20, status=status)
    assert re.match(
        "advice The dice don't suit the words The dice are short of .* deckwright tune", page.steps[0]
    )
    [called] = page.texts('//tr[th="Rounds where Dice-T is called"]/td[1]')
    assert abs(float(re.search(r"called in ([\d.]+)%", page.steps[0])[1]) - float(called[:-1])) <= 0.55
    folders = re.findall(r"--out (\S+)", " ".join(page.steps))
    assert len(folders) == len(set(folders))


@pytest.mark.trial
def test_with_good_dice_and_large_cards_it_blames_the_cards(game, report):
    cards = "".join(
        f"- {{id: c{n}, points: 1, count: 8, grid: {grid}}}\n"
        for n, grid in enumerate(["_____", "____/_..."])
    )
    page = report(game(CONTENT / "dice-t", {"cards.yaml": cards}))
    [step] = [step for step in page.steps if step.startswith("advice")]
    assert "15.0 die spaces for 12 dice" in step and "called" not in step


@pytest.mark.trial
def test_a_card_that_spoils_its_hands_is_named_and_flattens_no_chart(game, report):
    page = report(game(CONTENT / "dice-t", {"+cards.yaml": "- {id: block, points: 5, grid: ___/___/___}\n"}))
    assert (
        page.steps[0].startswith('warning "block" spoils its hands') and "needs changing" not in page.verdict
    )
    assert "at its edge: block (difficulty 750.0, points 5)" in page.panel("Points against difficulty")
    places = sorted(float(x[:-1]) for x in page.tree.xpath("//circle/@cx"))
    assert places[-2] - places[0] > 40


@pytest.mark.trial
def test_good_dice_are_not_blamed_for_odd_letters_on_the_cards(game, report):
    grids = enumerate(["X___", "_ZZ_", "Q_", "__Q", "J_X", "_V_V", "___"])
    cards = "".join(f"- {{id: c{n}, points: 1, count: 3, grid: {grid}}}\n" for n, grid in grids)
    page = report(game(CONTENT / "dice-t", {"cards.yaml": cards}), status=1)
    assert page.steps[0].startswith("error") and "don't suit" not in page.verdict
    assert "First mend the cards that can't be filled" in page.verdict


@pytest.mark.trial
def test_with_poor_tiles_it_begins_with_the_tiles(game, report):
    tiles = "".join(f"- {{text: {c}, count: {9 if c in 'QZXJKV' else 1}}}\n" for c in "QZXJKVAEIOTRSNLCP")
    page = report(game(CONTENT / "tidbit", {"tiles.yaml": tiles}))
    assert page.verdict.startswith("The game can be played, but not well.")
    assert page.steps[0].startswith("advice The tiles don't suit the words")
    assert len(set(re.findall(r"--out (\S+-new\S*)", " ".join(page.texts("//code"))))) == 3


def test_points_that_are_lost_are_not_added_to_those_that_are_won(game, report):
    cards = "".join(f"- {{id: c{n}, points: {n}, count: 6, grid: {'_' * n}}}\n" for n in (2, 3))
    cards += "".join(f"- {{id: l{n}, kind: lose, points: {n}}}\n" for n in (1, 4))
    page = report(game("small-dice-t", {"cards.yaml": cards}))
    assert "the total 30." in page.panel("points, of the kind crossword")
    assert "the total 5." in page.panel("points, of the kind lose")


@pytest.mark.trial
def test_a_judged_tiebreaker_has_no_figures(report):
    table = report(CONTENT / "tidbit", "--games", 40).panel("Tiebreakers in play")
    assert "Longest Word" in table and "Most Surprising" not in table and "aren't measured" in table


def test_one_outlier_flattens_neither_bars_nor_bins(game, report):
    cards = "".join(f"- {{name: c{n}, cost: {n % 20}}}\n" for n in range(40)) + "- {name: z, cost: 5000}"
    labels = report(game(None, {"cards.yaml": cards})).texts('//section[h4="cost"]//*[@class="label"]')
    assert (labels[0], labels[-2:]) == ("0 to 1", ["18 to 19", "5,000"])
    bars = tuple(Bar(str(n), (n,)) for n in (1, 2, 3, 4, 5, 900))
    *usual, outlier = plot_bars(Bars("", ("Copies",), bars, shares=False)).rows
    assert usual[-1].spans[0][1] > 50 and not any(row.cuts for row in usual)
    assert (outlier.spans, outlier.value, len(outlier.cuts)) == ([(0, 100)], "900", 1)


@pytest.mark.parametrize(("seat", "passes", "stays", "advised"), [(0.52, 0.52, 0.91, 0), (0.7, 0.7, 0.98, 3)])
def test_advice_from_the_bots_needs_more_than_luck(seat, passes, stays, advised):
    def estimate(value):
        return {"value": value, "low": value - 0.02, "high": value + 0.02}

    played = {
        "games": 400,
        "players": 2,
        "win_share": {"1": estimate(seat), "2": estimate(1 - seat)},
        "themes": {"Animals": {"passes": estimate(passes)}},
        "tiebreakers": {"Longest": {"stays": estimate(stays)}},
    }
    titles = [
        each.title for each in collect_advice(deckwright.load(GAMES / "small-tidbit"), FullAnalysis(), played)
    ]
    assert (
        titles
        == [
            "Where a player sits decides too many games",
            '"Animals" leaves players without a word',
            '"Longest" seldom breaks a tie',
        ][:advised]
    )


def test_its_commands_run_as_they_stand(game, report, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    game("small-tidbit", {"+themes.yaml": "- {name: Few, words: [bat], accept: [thin-theme]}\n"}, "my game")
    page = report("my game", "--games", 12, "--seed", 3, status=1)
    commands = {
        words[1]: words[1:]
        for text in page.texts("//code")
        if (words := shlex.split(text))[0] == "deckwright"
    }
    said = " ".join(run(*commands["simulate"]).stdout.split())
    assert commands["simulate"][2:4] == ["--games", "12"]
    assert all(row in said for row in page.texts('//section[h3="Games and rounds"]//tbody/tr'))
    run(*commands["tune"], "--budget", 0.1)
    (tmp_path / "report.html").unlink()
    run(*commands["report"], status=1)
    assert (tmp_path / "report.html").read_text("utf-8") == page.html


def test_a_page_follows_its_content_and_says_why_a_section_is_missing(game, report):
    folder = game(None, {"cards.yaml": CARDS})
    first = report(folder)
    assert "reading cards.yaml and game.yaml" in first.html
    assert "no bots" in first.texts('//h2[@id="simulation"]/following::p[1]')[0]
    (folder / "cards.yaml").write_text("- {name: Other}")
    assert report(folder).texts("//header/p") != first.texts("//header/p")
    (folder / "cards.yaml").write_text("- name: 'Open\n")
    broken = report(folder, status=1)
    assert "No errors" not in broken.html and "cards.yaml, line 1" in broken.steps[0]
    assert broken.html.count("must be mended first") == 5
    assert (
        "--games 0"
        in report(GAMES / "small-tidbit", status=1).texts('//h2[@id="simulation"]/following::p[1]')[0]
    )


def test_a_folder_that_is_no_game_gets_no_page(tmp_path):
    assert "missing-file" in run("report", tmp_path, "--out", tmp_path / "out", status=1).stderr
    assert not (tmp_path / "out").exists()


def test_a_field_has_its_markup_only_if_the_card_prints_it_so(game, report):
    files = {
        "cards.yaml": """\
            - name: '*Imp* &amp;'
              text: '<b>Pay</b> */1+* :sun: <!-- hush -->'
              note: '*big* <!-- hush -->'
        """,
        "layouts/cards.yaml": """\
            shapes:
            - {type: text, text: "{{ name | upper }}", x: 5, y: 5, w: 50}
            - {type: text, text: "{{ text }}", markup: true, x: 5, y: 25, w: 50}
        """,
    }
    [card] = report(game(None, files)).texts("//figure[starts-with(@id, 'card-')]")
    assert card == "*Imp* &amp; text: Pay */1+* :sun: note: *big*"


def test_any_deck_shows_its_make_up_its_checks_and_its_text(game, report):
    page = report(game(None, {"cards.yaml": CARDS, "+game.yaml": CHECKS}), status=1)
    assert page.panel("type").endswith("beast 24 spell 24 land 12")
    assert "The average of the 48 with a number is 2.50, and the total 120. It is blank on 12." in page.panel(
        "cost"
    )
    assert page.panel("cost").endswith("1 24 2 0 3 0 4 24")
    assert page.panel("tags").endswith("fire 24 quick 24")
    assert re.match(
        r"fails start .* its odds are 42\.6%, but at least 60% is wanted.* Alone: 2 to 4 with type land",
        page.panel("start"),
    )
    assert page.panel("sixty").startswith("passes")
    assert 'Change the count of "Forest" from 12 to 18' in page.steps[0]
    assert page.linked_cards('//*[@id="verdict"]') == ["Forest"]
    assert "Eats **all** the honey" in page.html


def test_the_check_that_it_suggests_holds(game, report):
    folder = game(None, {"cards.yaml": CARDS})
    suggested = report(folder).tree.xpath('string(//*[@id="verdict"]/pre)')
    (folder / "game.yaml").write_text((folder / "game.yaml").read_text() + suggested)
    assert deckwright.check(folder).checks == ('passes: "deck size". 60 cards are counted.',)


def test_many_numbers_are_binned_and_none_is_lost(game, report):
    cards = "".join(
        f"- {{name: c{n}, price: {n * 7 - 20}, weight: {n / 8}, lore: tale {n}}}\n" for n in range(40)
    )
    page = report(game(None, {"cards.yaml": cards}))
    for field in ("price", "weight"):
        counts = page.texts(f'//section[h4="{field}"]//*[@class="value"]')
        assert len(counts) <= 16 and sum(map(int, counts)) == 40
    assert "Not charted: lore." in page.html


def test_only_a_serial_number_is_left_uncharted(game, report):
    cards = "".join(f"- {{name: c{n}, bid: {n}, casino: {n}, Card No: {n}}}\n" for n in range(20))
    assert "Not charted: Card No." in report(game(None, {"cards.yaml": cards})).html


def test_dice_show_their_faces(game, report):
    dice = "- {name: Red, count: 2, faces: [{hit: 1}, {hit: 1}, {hit: 4}, skull]}\n- {faces: [1, 2, 3, 4]}"
    page = report(game(None, {"+game.yaml": "decks: {dice: {kind: dice}}", "dice.yaml": dice}))
    assert page.texts('//section[h4="Faces"]//tbody/tr') == [
        "Red × 2 hit 1 ×2, hit 4, skull. On average, hit 1.50",
        "No. 2 1, 2, 3, 4. On average, 2.50",
    ]


def test_themes_are_ranked_by_what_differs_and_ties_are_explained(report):
    page = report(CONTENT / "tidbit", "--games", 40)
    lines = [
        float(text) for text in page.texts('//section[contains(h3, "Themes, weakest")]//*[@class="value"]')
    ]
    assert len(lines) == 36 and lines == sorted(lines) and lines[0] < lines[-1]
    assert "Themes by playability" not in page.html
    stays, same = page.texts(
        '//section[h3="Tiebreakers in play"]//tr[contains(th, "First in the Dictionary")]/td'
    )
    assert stays == same != "" and "say the same word" in page.panel("Tiebreakers, weakest")


def test_among_hands_that_tie_the_worst_have_no_easy_card(game, report):
    cards = "- {id: easy, points: 1, grid: A_}\n" + "".join(
        f"- {{id: long{n}, points: 1, grid: {grid}}}\n"
        for n, grid in enumerate(["____", "_A__", "__T_", "C___", "___T"])
    )
    page = report(game("small-dice-t", {"cards.yaml": cards, "words.txt": "at\ncart\ncats\ncoat\nrats"}))
    worst = page.texts('//section[h3="Worst hands"]//tbody/tr')
    assert "hands tie at 0%" in page.panel("Worst hands")
    assert "easy" not in worst[0] and sum("easy" in row for row in worst) <= 2


def test_a_finding_about_a_whole_deck_quotes_no_line(game):
    text = (GAMES / "small-dice-t" / "cards.yaml").read_text()
    for name, top in (("commented", "# yaml-language-server: $schema=cards.schema.json\n"), ("bare", "")):
        findings = deckwright.check(game("small-dice-t", {"cards.yaml": top + text}, name)).findings
        assert {each.code for each in findings if not each.source} == {"few-hands-possible", "empty-hands"}


@pytest.mark.parametrize(
    ("shares", "margin", "words"),
    [
        ((0.27, 0.26, 0.22, 0.25), 0.04, "each one's range holds a fair 25%"),
        ((0.295, 0.24, 0.23, 0.235), 0.04, "outside the range of seat 1, but luck can do that"),
        ((0.4, 0.24, 0.24, 0.12), 0.04, "seat 1 wins more and seat 4 wins less"),
    ],
)
def test_seats_get_a_conclusion_in_words(shares, margin, words):
    seats = {str(n): {"value": v, "low": v - margin, "high": v + margin} for n, v in enumerate(shares, 1)}
    result = {"games": 400, "players": 4, "stronger_wins": None, "win_share": seats}
    assert words in chart_simulation(result, find_rules("tidbit"))[0].conclusion


def test_no_interval_runs_past_what_is_possible():
    for seed in range(6):
        result = deckwright.simulate(CONTENT / "tidbit", 3, seed=seed, rounds=2)
        won = [
            each["tiles_won"] for each in result["themes"].values() if each["tiles_won"]["low"] is not None
        ]
        assert all(0 <= each["low"] <= each["high"] <= 3 for each in won)
        assert result["score_spread"]["low"] >= 0 and result["mean_score"]["low"] >= 0


@pytest.mark.parametrize("values", [[0], [1], [3, 17], [-0.004, 2.2], [-7], [0.0003], [1e12], [0.97, 1]])
def test_an_axis_holds_its_values_in_few_round_steps(values):
    for shares in {False, 0 <= min(values) <= max(values) <= 1}:
        axis = fit_axis(values, shares)
        assert all(0 <= axis.place(value) <= 100 for value in [0, *values]) and 2 <= len(axis.ticks) <= 5
        assert not shares or axis.most <= 1
    plot = plot_bars(Bars("", ("",), tuple(Bar("", (value,)) for value in values), False))
    assert "-0.00" not in [row.value for row in plot.rows]


def test_a_report_does_not_name_the_home_folder(game, tmp_path, monkeypatch):
    folder = game(None, {"cards.yaml": CARDS}, "home/alex/games/zoo")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home/alex"))
    monkeypatch.chdir(tmp_path / "home/alex")
    run("report", folder, "--allow", folder.parent, "--out", page := tmp_path / "page.html")
    text = page.read_text("utf-8")
    assert "deckwright report games/zoo" in text and "home/alex" not in text
    (link := tmp_path / "home/alex/current").symlink_to(folder)
    run("report", link, "--out", tmp_path / "out")
    assert (tmp_path / "out/current/report.html").exists()


def test_a_report_leaves_out_a_column_of_notes(game, tmp_path):
    folder = game(None, {"cards.csv": "name,# notes,habitat\nFox,Unpaid artist,Woodland\n"})
    run("report", folder, "--out", page := tmp_path / "page.html")
    text = page.read_text("utf-8")
    assert "Woodland" in text and "Unpaid" not in text
