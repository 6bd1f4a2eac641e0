"""A cell means the same to layouts, filters, checks, the report and `convert`."""

import csv
import io
import json
import random
import re
from fractions import Fraction

import pytest

from books import Number, build_workbook
from deckwright import check, load, render, validate
from deckwright.core import emphasis
from deckwright.core.cells import read_cell
from deckwright.core.emphasis import BOLD, RAISED, STRUCK, StyledRun
from deckwright.core.errors import Mistake
from deckwright.formats.formatted_cells import make_cell
from deckwright.layout.budget import FACE_BUDGET, FaceBudget
from deckwright.layout.templates.evaluation import Template
from deckwright.layout.templates.fields import trace_card_value
from deckwright.layout.templates.filters import LANGUAGE, text_of
from deckwright.layout.templates.origins import add_marks
from deckwright.pipeline import lay_out
from deckwright.report.makeup import describe_makeups
from deckwright.words.language import NO_LANGUAGE
from one_card import PAGE, texts
from support import found, run

NUMBERS = {
    **{"1.50": 1.5, "1.5": 1.5, "007": 7, "+2": 2, "2": 2, "2.0": 2, "-1": -1, "−1": -1, "1e3": 1000, "0": 0},
    **{"2,5": 2.5, "1,000": 1000, "１２": 12, "٣": 3, ".5": 0.5, "0.10": 0.1, "0,125": 0.125, "1.125": 1.125},
    **{"1,234.50": 1234.5, "1.234,50": 1234.5, "1.000.000": 10**6, "0.00": 0, "10": 10},
}
NO_NUMBERS = [
    "X",
    "2+",
    "1.200",
    "1,125",
    "",
    "$3",
    "1/2",
    "10²",
    "1,2,3",
    "5,",
    "many",
    "*",
    "?",
    "1d6",
    "nan",
]


def write_csv(*rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def make_layout(template, more=""):
    return f"{more}\nshapes:\n- {{type: text, x: 5, y: 5, w: 50, size: 7, text: {json.dumps(template)}}}"


def print_cards(folder):
    return texts(render(folder, folder / "out", only=["cards"]).files[0])


def evaluate(template, **fields):
    FACE_BUDGET.set(FaceBudget())
    LANGUAGE.set(NO_LANGUAGE)
    scope = {name: trace_card_value(value, True, name) for name, value in fields.items()}
    return add_marks(text_of(Template(template)(scope)))


def test_what_is_plainly_one_number():
    assert {text: float(read_cell(text).number) for text in NUMBERS} == NUMBERS
    assert [text for text in NO_NUMBERS if read_cell(text).number is not None] == []


def test_a_cell_knows_its_items_and_icons():
    assert (read_cell("1,2,3").items, read_cell("2,5").items) == (("1", "2", "3"), ("2,5",))
    assert read_cell("Action, Attack;1,000 gold | x\ny").items == ("Action", "Attack", "1,000 gold", "x", "y")
    assert read_cell("2 :sword::sword:, 3x:coin: {W}{W} 10:30:45").icons == {"sword": 3, "coin": 3, "W": 2}


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{{ a }} {{ a * 2 }} {{ 2 * a }} {{ a + a }} {{ a - two }} {{ -a }}", "1.50 3 3 3 -0.5 -1.5"),
        (
            "{{ code / 2 }} {{ code // two }} {{ code % two }} {{ two ** 3 }} {{ code + code }}",
            "3.5 3 1 8 007007",
        ),
        (
            "{{ 0.1 + 0.2 }} {{ 0.1 + 0.2 == 0.3 }} {{ 1 / 3 * 3 }} {{ 0.3 // 0.1 }} {{ 6 / 2 }}",
            "0.3 True 1 3 3",
        ),
        (
            "{{ a < ten }} {{ two < ten }} {{ 1 < a < 2 }} {{ ten > '9' }} {{ name < 'M' }}",
            "True " * 4 + "True",
        ),
        (
            "{{ a == 1.5 }} {{ code == 7 }} {{ code == '007' }} {{ n == '3' }} {{ a in [1.5] }}",
            "True " * 4 + "True",
        ),
        ("{{ code == '7' }} {{ name == 0 }} {{ a != 1.5 }} {{ off == true }}", "False False False False"),
        (
            "{{ [ten, a, two] | sort | join(' ') }} {{ [ten, two] | max }} {{ [n, a] | min }}",
            "1.50 +2 10 10 1.50",
        ),
        (
            "{{ [{'c': ten}, {'c': two}] | sort(attribute='c') | first | length }} {{ [a, two, ''] | sum }}",
            "1 3.5",
        ),
        (
            "{{ a | round }} {{ 2.675 | round(2) }} {{ a | int }} {{ two | float }} {{ name | int(5) }}",
            "2 2.68 1 2 5",
        ),
        ("{{ range(two) | join }} {{ name[:two] }} {{ 'abc'[two] }} {{ {2: 'x'}[two] }}", "01 Fo c x"),
        ("{{ '*' * two }} {{ n * ':coin:' }} {{ pip * two }} {{ '0' * two }}", "** :coin::coin::coin: ★★ 00"),
        (
            "{{ name + 's' }} {{ name + name }} {{ name + code }} {{ a + ' g' }} {{ n + ' g' }}",
            "Foxs FoxFox Fox007 1.50 g 3 g",
        ),
        (
            "{{ a ~ a }} {{ a | text + two | text }} {{ '%s %.1f %d%%' % (a, a, code) }}",
            "1.501.50 1.50+2 1.50 1.5 7%",
        ),
        ("{{ stats.split('/')[0] * 2 }} {{ stats.split('/') | sum }} {{ code | length }}", "6 7 3"),
        (
            "{{ a is number }} {{ name is number }} {{ two is even }} {{ a is string }}",
            "True False True False",
        ),
        ("{{ a + '1' }} {{ n + '1' }} {{ code + '1' }} {{ {}.get('x') | int(4) }}", "2.5 4 0071 4"),
        ("{{ zero or 'a' }} {{ off or 'b' }} {{ a or 'c' }} {{ zero }} {{ off }}", "a b 1.50 0.00 no"),
    ],
)
def test_a_template_counts_with_the_number_and_prints_the_text(template, expected):
    numbers = {"a": "1.50", "two": "+2", "code": "007", "ten": "10", "n": 3, "zero": "0.00"}
    assert evaluate(template, **numbers, name="Fox", off="no", pip="★", stats="3/4") == expected


@pytest.mark.parametrize(
    "template", ["cost * 2", "cost + cost", "cost > 1", "cost | int", "'*' * cost", "[cost, 1] | max"]
)
def test_arithmetic_on_what_is_no_number_is_an_error_at_its_cell(game, template):
    cards = write_csv(["name", "cost"], ["A", 2], *(["B", text] for text in NO_NUMBERS))
    result = check(
        game(files={"cards.csv": cards, "layouts/cards.yaml": make_layout(f"{{{{ {template} }}}}")})
    )
    places = [(each.code, each.at.cell) for each in result.findings if each.severity == "error"]
    assert places == [("template-error", f"row {3 + n}, column B") for n in range(len(NO_NUMBERS))]


def test_a_default_does_not_hide_an_ambiguous_number():
    with pytest.raises(Mistake) as raised:
        evaluate("{{ cost | int(0) }}", cost="1.200")
    assert raised.value.remedy.startswith("Write 1200 or 1.2,")


def test_a_shape_is_repeated_by_a_number_however_it_is_typed(game):
    layout = "shapes: [{type: text, repeat: '{{ n }}', text: o, x: '{{ 5 + 5 * index }}', y: 5}]"
    files = {"+game.yaml": PAGE, "cards.csv": "n\n+2\n003\n-\n２.0\n", "layouts/cards.yaml": layout}
    assert [text.count("o") for text in print_cards(game(files=files))] == [2, 3, 0, 2]
    assert found(check(game(files=files | {"cards.csv": "n\n2\nX\n"}, name="x"))) == [
        ("template-error", "cards.csv", 3)
    ]


def test_numbers_in_a_layout_and_under_a_schema_print_as_typed(game):
    files = {
        "+game.yaml": PAGE + "decks: {cards: {schema: own.json}}",
        "own.json": '{"properties": {"cost": {"type": "number"}}}',
        "cards.yaml": "- cost: 1.50\n- cost: +2\n- cost: 2.0\n- cost: 1.200",
        "layouts/cards.yaml": make_layout("{{ cost }} {{ rate }} {{ cost * rate }}", "let: {rate: 2.00}"),
    }
    expected = ["1.50 2.00 3", "+2 2.00 4", "2 2.00 4", "1.200 2.00 2.4"]
    folder = game(files=files)
    assert print_cards(folder) == expected
    for source, target in (("yaml", "csv"), ("csv", "yaml")):
        run("convert", folder / f"cards.{source}", "--to", target)
        assert print_cards(folder) == expected


def test_a_field_that_is_left_out_takes_its_default_in_every_format(game):
    template = "{{ name }} {{ cost | default(9) }} {{ cost is defined }} {{ card['Hit Points'] | default }}."
    cards = "- {name: A, cost: 1, Hit Points: 2}\n- {name: B}"
    folder = game(
        files={"+game.yaml": PAGE, "cards.yaml": cards, "layouts/cards.yaml": make_layout(template)}
    )
    for source, target in (("yaml", "csv"), ("csv", "yaml")):
        run("convert", folder / f"cards.{source}", "--to", target)
        assert print_cards(folder) == ["A 1 True 2.", "B 9 False ."]


@pytest.mark.parametrize(
    ("where", "kept", "codes"),
    [
        ("cost: 1.5", "AB", []),
        ("cost: 7", "C", []),
        ("cost: {min: 2, not: $1}", "C", []),
        ("type: {has: item, not: 'beast, item'}", "AB", []),
        ("type: [spell, trap]", "C", ["unused-setting"]),
        ("type: {not: spel}", "", ["unused-setting"]),
        ("cost: [1.5, 2-9]", "", ["unused-setting"]),
    ],
)
def test_a_deck_has_the_cards_that_its_filter_means_or_an_error(game, where, kept, codes):
    cards = 'name,type,cost\nA,item,1.50\nB,Item,"1,5"\nC,spell,007\nD,"beast, item",$1\n'
    folder = game(files={"cards.csv": cards, "+game.yaml": f"decks: {{cards: {{where: {{{where}}}}}}}"})
    assert [each.code for each in validate(folder).findings] == codes
    assert validate(folder).ok == bool(kept)
    assert not kept or "".join(card["name"] for card in load(folder).content.entries["cards"]) == kept


def write_deck(kind, costs):
    if kind == "csv":
        return write_csv(["name", "cost"], *(["N", cost] for cost in costs))
    if kind == "xlsx":
        cells = (Number(1000, "#,##0", "1,000") if cost == "1,000" else cost for cost in costs)
        return build_workbook("xlsx", S=[["name", "cost"], *(["N", cell] for cell in cells)])
    return json.dumps([{"name": "N", "cost": cost} for cost in costs], ensure_ascii=False)


@pytest.mark.parametrize("seed", [3, *(pytest.param(n, marks=pytest.mark.trial) for n in range(4, 16))])
def test_every_part_agrees_on_random_cells(game, seed):
    chance = random.Random(seed)
    costs = chance.sample(list(NUMBERS), 8)
    if "1,000" in costs:  # beside a decimal comma, a sum refuses it
        costs = [cost for cost in costs if cost not in ("2,5", "0,125")]
    numbers = [Fraction(str(NUMBERS[cost])) for cost in costs]
    pivot, total = chance.choice(numbers), sum(numbers)
    formats = [["xlsx", "csv", "json", "yaml"][seed % 4]]
    formats += chance.sample([each for each in ("csv", "tsv", "xlsx", "yaml") if each not in formats], 2)
    checks = f"""checks:
      - {{name: sum, sum: cost, total: {float(total)}}}
      - {{name: same, where: {{cost: {float(pivot)}}}, count: {numbers.count(pivot)}}}
      - {{name: more, where: {{cost: {{min: {float(pivot)}}}}}, count: {sum(n >= pivot for n in numbers)}}}
      - {{name: groups, each: cost, count: {{min: 1}}}}"""
    template = f"{{{{ name }}}} {{{{ cost * 2 }}}} {{{{ cost == {float(pivot)} }}}} {{{{ not cost }}}}"
    files = {"+game.yaml": PAGE + checks, "layouts/cards.yaml": make_layout(template)}
    folder = game(files=files | {f"cards.{formats[0]}": write_deck(formats[0], costs)})
    for source, target in zip([None, *formats], formats, strict=False):
        if source:
            run("convert", folder / f"cards.{source}", "--to", target)
        assert print_cards(folder) == [f"N {float(2 * n):.10g} {n == pivot} {not n}" for n in numbers]
        result, loaded = check(folder), load(folder)
        assert (found(result), len(result.analysis["checks"]["groups"]["count"])) == ([], len(set(numbers)))
        assert [read_cell(card["cost"]).text for card in loaded.content.entries["cards"]] == costs
        [makeup] = describe_makeups(loaded, loaded.decks())
        assert f"the total {float(total):,.10g}." in makeup.charts[0].conclusion


def style(tagged):
    marked = emphasis.read_tags(tagged)
    return make_cell(emphasis.strip_marks(marked), marked)


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{{ a }}", "go <b>far</b> <i>off</i>"),
        ("{{ a | upper }}!", "GO <b>FAR</b> <i>OFF</i>!"),
        ("{{ ('> ' ~ a | title) | lower }}", "> go <b>far</b> <i>off</i>"),
        ("{{ (' ' + a + ' ') | trim | default('') }}", "go <b>far</b> <i>off</i>"),
        ("{{ a | replace('o', 'oo') }}", "goo <b>far</b> oo<i>ff</i>"),
        ("{{ a.split() | reverse | join('-') }}", "<i>off</i>-<b>far</b>-go"),
        ("{{ a[4:8] }} {{ a | truncate(6) }}", "<b>ar</b> <i>o</i> go <b>fa</b>…"),
        ("{{ '(%s)' | format(n) }} {{ '{x}.' | fill(x=n) }}", "(<b>1.50</b>) <b>1.50</b>."),
        ("{{ b | literal }} {{ b | upper }}", r"<b>\*ß</b>x <b>*SS</b>X"),
        (
            "{{ a | length }} {{ a == 'go far off' }} {{ 'o f' in a }} {{ n * 2 }} {{ n | trim * 2 }}",
            "10 True True 3 3",
        ),
    ],
)
def test_styles_go_through_a_template(template, expected):
    cells = {"a": style("go <b>far</b> <i>off</i>"), "b": style("<b>*ß</b>x"), "n": style("<b>1.50</b>")}
    assert emphasis.write_tags(evaluate(template, **cells)) == expected


def test_a_number_that_is_partly_struck_out_or_raised_is_none():
    assert [style(each).number for each in ("<s>3</s>2", "10<sup>2</sup>", "<b>3</b>2")] == [None, None, 32]


def test_a_cell_counts_as_its_value_and_prints_what_is_struck_out_too():
    cost, kind = (
        make_cell("2", emphasis.read_tags("<s>3</s>2")),
        make_cell("Elf", emphasis.read_tags("<s>Orc</s> Elf")),
    )
    template = "{{ cost }} {{ cost * 2 }} {{ kind | upper }} {{ kind == 'Elf' }} {{ {'Elf': 1}[kind] }}"
    assert (
        emphasis.write_tags(evaluate(template, cost=cost, kind=kind)) == "<s>3</s>2 4 <s>ORC</s> ELF True 1"
    )
    assert (read_cell(cost).key, read_cell(kind).key) == ("2", "elf")


def test_marks_that_are_typed_style_nothing():
    assert evaluate("{{ a }}", a=emphasis.mark_runs([StyledRun("x", BOLD)]) + "\ufde0y") == "xy"


def test_tags_read_back_as_the_styles_that_were_written():
    chance = random.Random(1)
    words = ["a", "<", "b>", "<b>", "</span>", "&", "lt;", "&amp;", "&lt;", " ", "\n"]
    for _ in range(300):
        looks = (chance.choice([(0, ""), (BOLD | STRUCK, ""), (RAISED, "#ff0000")]) for _ in range(6))
        marked = emphasis.mark_runs(StyledRun(chance.choice(words), *look) for look in looks)
        again = emphasis.read_tags(emphasis.write_tags(marked))
        assert emphasis.strip_marks(again) == emphasis.strip_marks(marked)
        assert emphasis.list_looks(again) == emphasis.list_looks(marked)


def test_styles_reach_only_the_typesetter_and_outlast_converting(game, monkeypatch):
    cards = """
        - name: {value: Fox, prints_as: <i>Fox</i>}
          text: {value: "32", prints_as: <s>3</s>2}
          ink: {value: red, prints_as: '<span style="color:#00ff00">red</span>'}
        """
    inner = "shapes: [{type: text, x: 5, y: 5, text: '{{ said }}', colour: '{{ ink }}'}]"
    outer = """
        let: {both: "{{ name ~ text }}"}
        shapes:
        - {type: layout, name: inner, with: {said: "{{ both }}"}}
        - {type: table, x: 5, y: 30, w: 40, h: 9, rows: [["{{ ink }}"]]}
        """
    folder = game(files={"cards.yaml": cards, "layouts/cards.yaml": outer, "layouts/inner.yaml": inner})
    seen = []

    def record(reader, spec, frame):
        seen.append(emphasis.write_tags(spec.text))
        return []

    for module in ("text_shapes", "cell_shapes"):
        monkeypatch.setattr(f"deckwright.layout.{module}.set_text", record)
    for source, target in (("yaml", "csv"), ("csv", "xlsx"), ("xlsx", "yaml")):
        run("convert", folder / f"cards.{source}", "--to", target)
        seen.clear()
        lay_out(loaded := load(folder))
        assert seen[:2] == ["<i>Fox</i><s>3</s>2", '<span style="color:#00ff00">red</span>']
        assert loaded.decks()[0].pieces[0].id == "Fox"
    assert re.search("text: {value: .32., prints_as: <s>3</s>2}", (folder / "cards.yaml").read_text("utf-8"))


def test_a_field_is_found_through_card_in_any_case(game):
    layout = make_layout("{{ card['Name'] }} {{ card['hit points'] }}")
    folder = game(
        files={"cards.csv": "Name,Hit Points\nFox,3", "layouts/cards.yaml": layout, "+game.yaml": PAGE}
    )
    assert print_cards(folder) == ["Fox 3"]


@pytest.mark.parametrize(
    ("cards", "template", "printed"),
    [
        ("rank,suit\n02,H\nK,S", "{{ rank + suit }}", ["02H", "KS"]),
        ("dice,bonus\n1d6,+2", "{{ dice + bonus }}", ["1d6+2"]),
        ("pip,n\n*,3", "{{ pip * n }}", ["***"]),
        ("a,b\n1.250,2", "{{ a | float }} {{ b | round(1) }} {{ {'2': 'x'}.get(b) }}", ["1.25 2.0 x"]),
        ("a,b,c\nK,10.50,9.50", "{{ [a, b, c] | sort | join(' ') }}", ["9.50 10.50 K"]),
    ],
)
def test_what_is_plainly_text_is_joined_and_repeated(game, cards, template, printed):
    files = {"cards.csv": cards, "layouts/cards.yaml": make_layout(template), "+game.yaml": PAGE}
    assert print_cards(game(files=files)) == printed


def test_struck_text_stays_out_of_what_a_filter_makes():
    cost = make_cell("2", emphasis.mark_runs([StyledRun("3", STRUCK), StyledRun("2")]))
    assert evaluate("{{ cost | trim | int }} {{ cost | lower == '2' }}", cost=cost) == "2 True"


@pytest.mark.parametrize(
    "asked", ["where: {id: '1.10'}, count: 3", "where: {players: {has: 3}}, count: 5", "sum: Qty, total: 5"]
)
def test_checks_tell_ids_apart_split_lists_and_count_copies_once(game, asked):
    cards = 'id,name,players,Qty\n1.1,a,"2,3,4",2\n1.10,b,"3,4",3'
    assert (
        check(game(files={"cards.csv": cards, "+game.yaml": f"checks: [{{name: a, {asked}}}]"})).findings
        == ()
    )


def test_a_cell_is_named_once_in_its_finding(game):
    files = {"cards.csv": "name,cost\na,1\nb,X", "layouts/cards.yaml": make_layout("{{ cost * 2 }}")}
    [finding] = check(game(files=files)).findings
    assert finding.message.endswith('uses "cost" as one (row 3, column B)')


@pytest.mark.parametrize(
    ("file", "text"),
    [("cards.csv", "name;a\nx;1,250\ny;0,125"), ("cards.yaml", "- name: x\n  a: 1,250\n- name: y\n  a: 2,5")],
)
def test_a_column_with_both_kinds_of_comma_is_not_added_up(game, file, text):
    folder = game(files={file: text, "+game.yaml": "checks: [{name: a, sum: a, total: {min: 1}}]"})
    assert found(check(folder)) == [("wrong-type", file, 2)]


BOTH_COMMAS = "name;a\nx;1,250\ny;0,125"


@pytest.mark.parametrize("text", ["{{ a * 2 }}", "{{ a | float(0) }}"])
def test_a_template_does_not_guess_what_a_comma_means_beside_a_decimal_one(game, text):
    layout = f"shapes: [{{type: text, text: '{text}'}}]"
    result = check(game(files={"cards.csv": BOTH_COMMAS, "layouts/cards.yaml": layout}))
    (finding,) = [each for each in result.findings if each.severity == "error"]
    assert (finding.code, finding.line) == ("template-error", 2)
    assert finding.remedy == "Write 1250 or 1.25, whichever is meant."


def test_a_filter_does_not_guess_what_a_comma_means_beside_a_decimal_one(game):
    folder = game(files={"cards.csv": BOTH_COMMAS, "+game.yaml": "decks: {cards: {where: {a: {max: 2}}}}"})
    assert any('"1,250"' in each.message for each in check(folder).findings)


def test_both_kinds_of_comma_print_and_convert_as_typed(game):
    folder = game(files={"cards.csv": BOTH_COMMAS})
    assert found(check(folder)) == []
    assert [str(entry["a"]) for entry in load(folder).content.entries["cards"]] == ["1,250", "0,125"]
    run("convert", folder / "cards.csv", "--to", "yaml")
    assert "prints_as" not in (written := (folder / "cards.yaml").read_text()) and "1,250" in written


@pytest.mark.parametrize(
    ("files", "asked"),
    [
        ({"cards.csv": "count,name,cost\n2,a,3\n4,b,"}, "sum: cost, total: 6"),
        ({"cards.yaml": "- count: 2\n  name: a\n  cost: 3\n- count: 4\n  name: b"}, "sum: cost, total: 6"),
        ({"cards.yaml": "- count: 2\n  name: a\n- name: b"}, "sum: count, total: 3"),
    ],
)
def test_only_the_column_of_copies_is_summed_as_copies(game, files, asked):
    assert found(check(game(files={**files, "+game.yaml": f"checks: [{{name: a, {asked}}}]"}))) == []
