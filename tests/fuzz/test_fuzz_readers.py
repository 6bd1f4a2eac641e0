"""Whatever is read gives a game or located findings, and what is written reads back the same."""

import csv
import io
import json
import math
import tempfile
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from deckwright import ContentError, check, load, validate
from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.lengths import CARD_SIZES, parse_length, parse_length_pair, parse_size
from deckwright.core.located import to_plain
from deckwright.core.shipped import load_shipped_schema
from deckwright.editing.converting import convert
from deckwright.formats.writing import serialize_deck
from deckwright.games.dice_t.grid import read_grid
from deckwright.project.findings import load_catalogue
from deckwright.words.folding import Folding
from deckwright.words.lexicon import WordFile
from deckwright.words.lists import read_word_list
from support import GAMES, PLAIN

COSTLY = settings(max_examples=max(100, settings().max_examples // 3))  # for those that write workbooks


def texts_from(pieces, most=20):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=most).map("".join)


def files_of(name):
    return {
        path.name: path.read_text("utf-8")
        for path in sorted((GAMES / name).iterdir())
        if path.suffix != ".json"
    }


OWN_SCHEMA = {
    "required": ["name"],
    "properties": {
        "name": {"type": "string", "pattern": "^[A-Z]+"},
        "cost": {"$ref": "#/$defs/cost"},
        "tags": {"type": "array", "items": {"enum": ["a", "b"]}, "uniqueItems": True},
    },
    "$defs": {"cost": {"anyOf": [{"type": "integer", "minimum": 0}, {"const": "X"}]}},
}
SEEDS = [
    files_of("small-dice-t"),
    files_of("small-tidbit"),
    {
        "game.yaml": PLAIN + "decks:\n  cards:\n    schema: own.json\n    card: mini\nprint:\n  bleed: 1mm\n",
        "cards.yaml": (
            "- &a\n  name: Fox\n  cost: 2\n  tags: [a, b]\n- <<: *a\n  id: x\n  text: Hi\n  count: 2\n"
        ),
        "own.json": json.dumps(OWN_SCHEMA, indent=1),
    },
]
VALUES = [
    "",
    "0",
    "-1",
    "2.5",
    "1e9",
    "²",
    "NO",
    "null",
    "TRUE",
    "007",
    "[]",
    "{}",
    "[[a]]",
    "{a: b}",
    '"a"',
    "_?/_.",
]
SIGNS = [
    "\n",
    "\n  ",
    "- ",
    ": ",
    ", ",
    " #",
    "&a ",
    "*a",
    "<<: ",
    "|",
    ">",
    "---",
    "!",
    "? ",
    *"[]{}\"'\\\t“”\u2028",
]
KEYS = ["name", "id", "count", "text", "words", "grid", "points", "kind", "faces", "accept", "x (yaml)", "#"]
TOKENS = texts_from(VALUES + SIGNS + KEYS)


@contextmanager
def folder_of(files):
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data.encode() if isinstance(data, str) else data)
        yield Path(folder)


def assert_explained(result):
    for finding in result.findings:
        assert finding.severity in load_catalogue()[finding.code].severity
        assert finding.line >= 1 and finding.column >= 1 and finding.message and finding.remedy
    json.dumps(result.to_json(), ensure_ascii=False).encode()


def assert_reads(files):
    with folder_of(files) as folder:
        assert_explained(validate(folder))


@given(st.sampled_from(["", "- ", "- name: "]), TOKENS)
def test_any_yaml_text(start, text):
    assert_reads({"game.yaml": PLAIN, "cards.yaml": start + text})


@st.composite
def mutated_games(draw):
    files = dict(draw(st.sampled_from(SEEDS)))
    for _ in range(draw(st.integers(1, 3))):
        name = draw(st.sampled_from(sorted(files)))
        lines = files[name].split("\n")
        place = draw(st.integers(0, len(lines) - 1))
        line, cut = lines[place], draw(st.integers(0, len(lines[place])))
        new = draw(st.sampled_from(VALUES) | texts_from(SIGNS + KEYS, 3))
        revalued = f"{line.rpartition(': ')[0]}: {new}{line[-1:] if line.endswith(('}', ',')) else ''}"
        changes = [
            revalued,
            line[:cut] + new + line[cut:],
            line[:cut] + line[cut + 1 :],
            "",
            f"{line}\n{line}",
        ]
        lines[place] = draw(st.sampled_from(changes))
        files[name] = "\n".join(lines)
    return files


@given(mutated_games(), st.sampled_from(range(12)))
def test_a_game_with_slips(files, turn):
    with folder_of(files) as folder:
        result = validate(folder)
        assert_explained(result)
        if result.ok and turn == 11:  # check takes far longer
            assert_explained(check(folder))


def as_table(rows, separator, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding, "replace")


CELLS = st.sampled_from([*VALUES, *KEYS, "Total", "#N/A", "['a', \"]", "'="]) | texts_from(SIGNS, 3)
HEADERS = st.lists(st.sampled_from(KEYS), min_size=1, max_size=4)
ROWS = st.builds(
    lambda header, rows: [header, *rows], HEADERS, st.lists(st.lists(CELLS, max_size=4), max_size=4)
)
DECKS = st.sampled_from([(0, "cards"), (0, "dice"), (1, "themes"), (1, "tiles"), (2, "cards")])


def with_table(deck, ending, data):
    seed, stem = deck
    return {
        **{name: text for name, text in SEEDS[seed].items() if name != f"{stem}.yaml"},
        stem + ending: data,
    }


@given(
    DECKS,
    st.sampled_from([".csv", ".tsv"]),
    st.binary(max_size=60)
    | texts_from([*KEYS, *',;\t|"\n\r', "sep="])
    | st.builds(as_table, ROWS, st.sampled_from(",;\t"), st.sampled_from(["utf-8", "utf-16", "cp1252"])),
)
def test_any_delimited_bytes(deck, ending, data):
    assert_reads(with_table(deck, ending, data))


PRINTABLE = st.text(st.characters(categories=["L", "M", "N", "P", "S", "Zs"]), max_size=8)
CELL_VALUES = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(),
    st.dates(),
    st.times(),
    PRINTABLE,
    st.sampled_from([*VALUES, "=A1", "#REF!"]),
)
PATTERNS = st.sampled_from(
    ["General", "@", "000", "0.00", "0%", "#,##0", '"$"0.0', "yyyy-mm-dd", "h:mm", "# ?/?"]
)


@COSTLY
@given(HEADERS, st.lists(st.lists(st.tuples(CELL_VALUES, PATTERNS), max_size=4), max_size=3))
@pytest.mark.trial
def test_any_workbook_cells(header, rows):
    book, data = Workbook(), io.BytesIO()
    book.active.append(header)
    for r, row in enumerate(rows, 2):
        for c, (value, pattern) in enumerate(row, 1):
            book.active.cell(r, c, value).number_format = pattern
    book.save(data)
    with folder_of({"game.yaml": PLAIN, "cards.xlsx": data.getvalue()}) as folder:
        result = validate(folder)
    assert_explained(result)
    assert not any("not a workbook" in finding.message for finding in result.findings)


WORKBOOK = serialize_deck(
    [{"name": "a", "count": 2}, {"name": "b"}], "cards.xlsx", load_shipped_schema("deck")
)
XML = [
    '<row r="0"/>',
    '<row r="-1"><c><v>1</v></c></row>',
    "<c><f/></c>",
    ' t="s"',
    ' s="9"',
    "9999",
    "&a;",
    "<",
    "-",
]


@given(
    st.sampled_from(["", "sheet1", "workbook", "styles", "Strings", "Types"]),
    st.floats(0, 1),
    st.integers(0, 9),
    texts_from(XML, 2),
)
def test_a_damaged_workbook(part, share, dropped, added):
    def damaged(data):
        cut = int(share * len(data))
        cut = data.find(b"<", cut) if part and not dropped else cut  # between tags, the XML may stay sound
        return data[:cut] + added.encode() + data[cut + dropped :]

    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as source, zipfile.ZipFile(packed, "w") as target:
        for name in source.namelist():
            target.writestr(name, damaged(source.read(name)) if part in name else source.read(name))
    assert_reads({"game.yaml": PLAIN, "cards.xlsx": packed.getvalue() if part else damaged(WORKBOOK)})


@given(texts_from([*"__?.Aß/| \n…"]) | st.lists(st.text("__?.a", min_size=3, max_size=3), max_size=4))
def test_any_grid(typed):
    try:
        grid = read_grid(typed)
    except Mistake as mistake:
        assert mistake.code in load_catalogue()
        return
    assert read_grid("/".join(grid.rows)) == grid
    assert {space for slot in grid.slots for space in slot} == set(range(len(grid.marks)))


@given(texts_from([*"0159.,+-e%x× ", "mm", "in", "pt", "poker"], 8))
def test_any_length(typed):
    for read in (
        lambda: [parse_length(typed, 100)],
        lambda: parse_size(typed, CARD_SIZES),
        lambda: parse_length_pair(typed, -9, 9),
    ):
        try:
            assert all(math.isfinite(mm) and abs(mm) <= limits.LENGTH_MM for mm in read())
        except Mistake as mistake:
            assert mistake.code == "bad-length"


@given(texts_from([*"\n\n#\t -'ßé1;,./", "cat", "BTX", " 50\n", "e\u0301", "Æ"]), st.text("ÉÆẞA", max_size=2))
@example("\0", "")
def test_any_word_list(text, shown):
    findings = []
    words = read_word_list(WordFile("words.txt", text), Folding(shown), findings, keep=()).folded
    assert all(word.isalpha() for word in words)
    assert bool(words) != any(finding.code == "empty-file" for finding in findings)
    assert all(1 <= finding.line <= text.count("\n") + 1 for finding in findings)


FLAGS = st.text("ABnc12,", max_size=3)
AFFIX_LINE = st.builds(
    "{} {} {} {}/{} {}".format,
    st.sampled_from(["SFX", "PFX"]),
    st.sampled_from("AB1"),
    st.sampled_from(["0", "a", "Y", "cat"]),
    st.sampled_from(["0", "s", "1", "é", "'s"]),
    FLAGS,
    texts_from([*".a[]^\\(*-"], 4),
) | texts_from(
    ["FLAG ", "long", "num", "AF ", "NEEDAFFIX n", "CIRCUMFIX c", "FULLSTRIP", "IGNORE a", "SFX A Y 1", "\n"],
    4,
)


@given(
    st.lists(AFFIX_LINE, max_size=8),
    st.lists(st.tuples(texts_from([*"a\\/ É", "cat"], 3), FLAGS), max_size=4),
)
def test_any_dictionary(affixes, stems):
    findings, text = [], "\n".join(["9", *map("/".join, stems)])
    words = read_word_list(WordFile("x.dic", text, "\n".join(affixes)), Folding(), findings, keep=())
    assert all(word.isalpha() for word in words.folded) and len(words.typed) == len(words.folded)
    assert all(1 <= finding.line <= text.count("\n") + 1 for finding in findings)


@given(
    texts_from([*"AAEE?,  []·ßĳİ", "QU", "L·L"], 12), st.sampled_from(["", "language: nl", "language: tr"])
)
def test_any_faces(typed, language):
    cards = "- {id: a, points: 1, grid: __, count: 12}"
    settings = f"format: 1\nrules: dice-t\ntitle: T\nwords: {{file: w.txt}}\n{language}"
    dice = json.dumps([{"faces": typed}])
    assert_reads({"game.yaml": settings, "cards.yaml": cards, "dice.yaml": dice, "w.txt": "aa"})


SCALARS = (
    texts_from([*VALUES, *SIGNS, *"=+-@ ;\r", "#N/A", "_x000A_"], 3)
    | st.integers(-99, 10**17)
    | st.floats(allow_nan=False)
)
NESTED = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(PRINTABLE.filter("<<".__ne__), inner, max_size=2)
    ),
    max_leaves=3,
)
ENTRIES = st.fixed_dictionaries(
    {"name": SCALARS}, optional={"text": SCALARS, "cost": SCALARS, "extra": NESTED}
)


def printed(folder):
    return [
        {
            key: repr(v.rstrip("\n") if isinstance(v, str) else v)
            for key, v in card.items()
            if str(v).strip("\n") and key != "count"
        }
        for card in to_plain(load(folder).content.entries["cards"])
    ]


@COSTLY
@given(st.lists(ENTRIES, min_size=1, max_size=3), st.sampled_from(["csv", "tsv", "xlsx"]))
@pytest.mark.trial
def test_convert_goes_there_and_back(entries, ending):
    with folder_of({"game.yaml": PLAIN, "cards.yaml": json.dumps(entries, ensure_ascii=False)}) as folder:
        try:
            before = printed(folder)
        except ContentError:  # JSON allows some characters that YAML doesn't
            return
        for source, target in (("yaml", ending), (ending, "yaml")):
            convert(folder / f"cards.{source}", folder / f"cards.{target}", False)
            assert printed(folder) == before
