"""For random cards, every word and sign of a printed field can be read back, or there is a finding."""

import csv
import io
import json
import random

import openpyxl
import pytest
import yaml

from deckwright import check, render
from one_card import PAGE
from support import page_texts

WORDS = "Draw a card, gain two coins. Piñata Żółć Ωμέγα жук don’t “run” NO null 007 1.50 1,000 ½ €5 50% X"
SIGNS = r"""+ = / < > & # @ ! ? | $ ^ × → ♥ … — * ~ _ \ ( ) [ ] { } " ' : ; -1 +2 #3 2*X 3*Y */1+* */* 2*3
    f**k a_b ____ C_T <Blade> <3 >= R&D &c; 10:30 {X} {{a}} [d6] [a](b) C:\x (*) http://a.org/b_c?d=1&e"""
# How markup may be put round some words.
MARKUP = [
    "**{}**",
    "*{}*",
    "~~{}~~",
    "<b>{}</b>",
    "<i>{}</i>",
    "[{}]{{colour=red}}",
    "{} <!-- hush -->",
    "{}<br>",
]
LAYOUT = """
shapes:
- {{type: text, text: "{{{{ name }}}}", x: 5, y: 5, w: 50, h: 8}}
- {{type: text, text: "{{{{ text }}}}", markup: {}, x: 5, y: 15, w: 50, h: 40}}
"""


def invent_text(chance, markup):
    """Returns what is typed, and what should print."""
    typed, shown = "", ""
    for _ in range(chance.choice([1, 2, 5, 10, 20])):
        if chance.random() < 0.3:
            word = chance.choice(WORDS.split())
            typed += (marked := chance.choice(MARKUP).format(word))
            shown += word if markup else marked
        else:
            word = chance.choice(WORDS.split() + SIGNS.split())
            word = f"or {word}" if word == "*" else word  # at the start of a line, it is a bullet
            typed, shown = typed + word, shown + word
        typed += chance.choice("     \n")
    return typed.strip(), shown


def save_as_csv(cards):
    csv.writer(file := io.StringIO()).writerows([("name", "text"), *cards])
    return file.getvalue().encode()


def save_as_xlsx(cards):
    sheet = (book := openpyxl.Workbook()).active
    for row in [("name", "text"), *cards]:
        sheet.append(row)
        sheet.cell(sheet.max_row, 2).data_type = "s"
    book.save(file := io.BytesIO())
    return file.getvalue()


SAVERS = {
    "csv": save_as_csv,
    "xlsx": save_as_xlsx,
    "json": lambda cards: json.dumps([{"name": a, "text": b} for a, b in cards], indent=0).encode(),
    "yaml": lambda cards: yaml.safe_dump([{"name": a, "text": b} for a, b in cards], encoding="utf-8"),
}


@pytest.mark.parametrize("markup", [False, True])
@pytest.mark.parametrize("ending", SAVERS)
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.trial) for n in range(1, 6))])
def test_all_that_is_typed_is_printed_or_has_a_finding(game, tmp_path, seed, ending, markup):
    chance = random.Random(f"{seed} {ending} {markup}")
    texts = {f"Card{number}": invent_text(chance, markup) for number in range(40)}
    texts["Long"] = ("word " * 400,) * 2
    texts["Odd"] = ("ሀ",) * 2
    files = {
        "+game.yaml": PAGE,
        f"cards.{ending}": SAVERS[ending]([(name, typed) for name, (typed, _) in texts.items()]),
        "layouts/cards.yaml": LAYOUT.format(markup),
    }
    folder = game(None, files)
    said = " ".join(finding.message for finding in check(folder).findings)
    clear = {name: shown for name, (_, shown) in texts.items() if f'"{name}"' not in said}
    assert len(clear) > 35 and not {"Long", "Odd"} & clear.keys()

    pages = page_texts(render(folder, tmp_path / "out", only=["cards"], draft=True).files[0])
    printed = {name: "".join(page.split()) for name, page in zip(texts, pages, strict=True) if name in clear}
    assert printed == {name: "".join(f"{name}{shown}DRAFT".split()) for name, shown in clear.items()}
