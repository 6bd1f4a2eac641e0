"""The manual says what the product does."""

import dataclasses
import inspect
import json
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

import deckwright
from deckwright import plugin
from deckwright.core import limits
from deckwright.core.located import Location
from deckwright.core.shipped import PACKAGE
from deckwright.formats.schemas import apply_schema
from deckwright.formats.yaml_reader import read_yaml
from deckwright.games.dice_t import limits as dice_t_limits
from deckwright.games.tidbit import limits as tidbit_limits
from deckwright.pieces.kinds import KINDS
from deckwright.project.findings import load_catalogue
from deckwright.rules.registry import load_built_in_rules
from examples import examples
from support import CONTENT, ROOT, page_texts, run

DOCS = ROOT / "docs"
PAGES = {path: path.read_text("utf-8") for path in [*ROOT.glob("*.md"), *DOCS.glob("*.md")]}
STEP = re.compile(
    r"<!-- (?P<note>(?P<copy>copy .*?) -->|.*? "
    r"-->\n```\w+\n(?P<text>(?s:.*?))```)|```sh\n(?P<commands>(?s:.*?))```"
)


@pytest.mark.trial
@pytest.mark.parametrize("page", ["tutorial.md", "word-games.md", "words.md", "table.md"])
def test_the_walk_throughs_work_as_written(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    output = ""
    for step in STEP.finditer(PAGES[DOCS / page]):
        verb, *names = (step["note"] or "run").partition(" -->")[0].split()
        if verb in ("run", "fails"):
            for line in (step["commands"] or step["text"]).splitlines():
                if "preview" not in line:  # it runs until it is stopped, and has its own tests
                    output = run(*shlex.split(line)[1:], status=verb == "fails").stdout
        elif verb == "shows":
            assert step["text"].strip() in output
        elif verb == "copy":
            if Path(names[0]).is_absolute() and not Path(names[0]).exists():
                pytest.skip(f"{names[0]} isn't installed")
            shutil.copy(ROOT / names[0], names[1])
        elif verb != "schema":  # an example beside the walk-through, which has its own test
            old = "" if verb == "write" else Path(names[0]).read_text("utf-8")
            new = (
                old.replace(names[1], step["text"].strip())
                if verb == "replace"
                else old * (verb == "append") + step["text"]
            )
            Path(names[0]).write_text(new, "utf-8")
    assert list(tmp_path.glob("output/*/print-and-play.pdf"))


EXAMPLES = {example.picture.removeprefix("pictures/").removesuffix(".png"): example for example in examples()}


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_pictured_example_passes_its_check(name, tmp_path):
    assert deckwright.check(EXAMPLES[name].write(tmp_path)).findings == ()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("text", ["Sleight", "♥", "•", "the other hand"]),
        ("layouts/fields", ["Fireball", "Deal 3 damage", "Costs 1"]),
        ("recipes/rare", ["1 of 2", "2 of 2"]),
    ],
)
def test_examples_print_what_they_say(name, words, tmp_path):
    [file] = deckwright.render(EXAMPLES[name].write(tmp_path / "game"), tmp_path, only=["cards"]).files
    assert [each for each in words if each not in " ".join(page_texts(file)[0].split())] == []


def test_the_gallery_has_every_shape_and_kind():
    shapes = published_schema("layouts")["$defs"]["shape"]["properties"]["type"]["enum"]
    wanted = {*(f"gallery/{shape}" for shape in shapes), *(f"gallery/kind-{kind}" for kind in KINDS)}
    assert wanted == {name for name in EXAMPLES if name.startswith("gallery/")}


def test_the_recipes_settings_work(tmp_path):
    table = PAGES[DOCS / "recipes.md"].partition("## Change a setting")[2].partition("## Print it")[0]
    settings = re.findall(r"^\| .*? \| `(.*?)`", table, re.MULTILINE)
    assert len(settings) == 8
    for number, setting in enumerate(settings):
        folder = EXAMPLES["recipes/markup"].write(tmp_path / str(number))
        shutil.rmtree(folder / "layouts")
        shutil.copy(folder / "art/pond.svg", folder / "art/mana.svg")
        (folder / "fonts").mkdir()
        for name in ("Title.ttf", "Text.ttf"):
            shutil.copy(PACKAGE / "layout/typefaces/Lexend-Bold.ttf", folder / "fonts" / name)
        (folder / "game.yaml").write_text((folder / "game.yaml").read_text() + setting)
        assert deckwright.check(folder).findings == ()


def test_the_python_examples_run(tmp_path, monkeypatch):
    shutil.copytree(CONTENT, tmp_path / "content")
    monkeypatch.chdir(tmp_path)
    exec("".join(re.findall(r"```python\n(.*?)```", PAGES[DOCS / "python.md"], re.DOTALL)), {})
    assert (tmp_path / "output" / "dice-t" / "cards.pdf").exists()


def bare(function):
    """Its parameters, without their types and defaults."""
    parameters = inspect.signature(function).parameters.values()
    return str(
        inspect.Signature([each.replace(default=each.empty, annotation=each.empty) for each in parameters])
    )


def published_schema(name):
    return json.loads((ROOT / "schemas" / f"{name}.schema.json").read_bytes())


def test_the_public_interface_is_as_documented():
    for name in deckwright.__all__:
        thing = getattr(deckwright, name)
        assert f"`{name}{bare(thing) if inspect.isfunction(thing) else ''}`" in PAGES[DOCS / "python.md"]


def test_examples_meet_their_schemas():
    shown = re.findall(r"<!-- schema ([\w-]+) -->\n```yaml\n(.*?)```", "".join(PAGES.values()), re.DOTALL)
    findings = []
    for name, text in shown:
        apply_schema(read_yaml(text, name, findings), published_schema(name), Location(name), findings)
    assert len(shown) >= 8
    assert findings == []


def test_the_generated_pages_are_current():
    for name, text in runpy.run_path(ROOT / "tools" / "write_reference.py")["files"]().items():
        assert (ROOT / name).read_text("utf-8") == text, "run `make docs`"


def test_every_field_of_every_schema_has_a_description():
    def undescribed(node):
        for value in node.values() if isinstance(node, dict) else ():
            yield from undescribed(value)
        if isinstance(node, dict):
            yield from (
                key for key, field in node.get("properties", {}).items() if not field.get("description")
            )

    assert [
        key for path in (ROOT / "schemas").iterdir() for key in undescribed(json.loads(path.read_bytes()))
    ] == []


def test_the_catalogue_holds_exactly_the_codes_that_are_raised():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "authoring").rglob("*.py"))
    raised = set(re.findall(r'(?:error|warning|[dD]oubt|Mistake|refusal)\(\s*"([a-z]+(?:-[a-z]+)*)"', source))
    assert raised - load_catalogue(load_built_in_rules()).keys() == set()
    assert [code for code in load_catalogue(load_built_in_rules()) if f'"{code}"' not in source] == []


# The manual's two tables of limits, with each number's name in its place.
EVERYDAY_LIMITS = """
| a game | {players} players, {rounds} rounds | For more players, leave out `players`, and give the box or \
score pad [its own](pieces.md). |
| a piece | {PIECE_MM} mm on a side | Make a larger board in parts. |
| a picture | {IMAGE_PIXELS} pixels, {ASSET_BYTES} | Scale it down. |
| an SVG drawing | {SVG_ELEMENTS} elements | Save it as a PNG. Do so too if blurs make it too slow for \
`pdf`, which `check` can miss. |
| a workbook | {WORKBOOK_BYTES} unzipped | Copy just the cards into a new one. |
| a sheet, or a YAML or JSON file | {FILE_BYTES}, {VALUES} cells or values | Delete the rows and columns \
that you don't use. |
| all pieces, counting copies | {PIECES} | Lower the counts, or split the game. |
| a word list | {WORD_FILE_BYTES}, {WORD_FILE_LINES} lines or words | A dictionary with very many forms, \
such as Hungarian's, has more. Use a plain list. |
| the search for a picture | {SEARCHED_FILES} files | Name its folder too, as in `art/wolf.png`. |
| problems shown for a file | {FINDINGS_PER_FILE} | Mend those, and check again. |
"""
TECHNICAL_LIMITS = """
| a game | {decks} decks, {editions} editions, {labels} labels, {colours} colours, {icons} icons, {styles} \
styles, {keywords} keywords |
| a deck's settings | {headings} headings, {columns} renamed columns, {where} fields in a filter |
| values | {GAME_VALUES} in a game, with aliases expanded; {SHARED_VALUES} read by decks that share files |
| nesting | {NESTING} levels in any file, and {LAYOUT_NESTING} of layouts within layouts |
| a workbook | {WORKBOOK_SHEETS} sheets, {WORKBOOK_ROWS} rows, {WORKBOOK_COLUMNS} columns, {NUMBER_FORMAT} \
characters in a number format |
| its XML | {WORKBOOK_ELEMENTS} elements, {WORKBOOK_STYLES} of them for styles; {WORKBOOK_REPEATED_BYTES} \
of attributes in an .ods file's repeated cells |
| a download | {FILE_BYTES}, {PULL_SECONDS} s, {PULL_REDIRECTS} redirects |
| an edit in the preview | {EDIT_BYTES} |
| a deck's schema | {SCHEMA_BYTES}, {SCHEMA_PARTS} parts, {SCHEMA_VALUES} values; {SCHEMA_CHECK_SECONDS} s \
to check; {SCHEMA_SECONDS} s plus {SCHEMA_MS_A_CARD} ms a card to apply |
| dice | {FACES_OF_A_DIE} faces each, {DICE_FACES} in all |
| other pieces | {SCORE_ROWS} rows on a score sheet; a box {BOX_DEPTH_MM} mm deep; {TILED_PAGES} pages for \
a piece, {TILED_DECK_PAGES} for a deck of large ones |
| a rulebook | {PROSE_BYTES}, and as much of addresses and captions; {PROSE_LINES} lines, {PROSE_SIGNS} \
markup signs or cells, {PROSE_PAGES} pages, {TEMPLATE_OUTPUT} characters in a paragraph, {PROSE_COLUMNS} \
columns in a table |
| a check | {want} wants, {draw} cards, {ROLLED_DICE} dice, {rerolls} rerolls, {VALUES_COMPARED} values in \
a compared field; {EXACT_STEPS} steps before odds are sampled |
| all checks | {checks} checks, {GAME_CHECK_STEPS} steps, {CHECKED_VALUES} values read (lists, long texts \
and misspellings count extra) |
| word games | {LETTERS} different letters, {WORD_LENGTH} characters in a word and {set} in a set's name, \
{rolls} roll slips, {worksheets} worksheets |
| Dice-T's cards | {cards} entries, {CROSSWORDS} different crosswords, {hand} cards in a hand; \
{GRID_SPACES} spaces in a grid, {GRID_SIDE} on a side |
| its dice | {DICE} a player, of {FEWEST_FACES} to {FACES} faces; {GROUPS} different groups of \
{GROUP_LETTERS} letters, adding {SPELLINGS} spellings |
| Tidbit | {tiles} entries for tiles, of {TILE_KINDS} kinds; {themes} themes; {tableau} tiles on a \
tableau's side |
| a dictionary's affixes | {FILE_BYTES}, {AFFIX_CONDITIONS} characters of conditions, {AFFIX_STEPS} steps, \
{AFFIX_LETTERS} letters made |
| a font | {ASSET_BYTES}, or {WOFF_BYTES} unpacked from WOFF or WOFF2; {axes} axes, {features} features, \
{GLYPHS_A_CHARACTER} glyphs for a character; {GLYPH_STEPS} curves in a glyph, {FONT_STEPS} in all that are \
used |
| all fonts | {fonts} fonts and {fallback_fonts} fallbacks; {GAME_FONT_BYTES}, of which {GAME_WOFF_BYTES} \
unpacked |
| a picture | {IMAGE_THINNESS} times as long as it is wide; {JPEG_SCANS} scans in a JPEG |
| all pictures | {GAME_PIXELS} pixels. A file is allowed {PIXELS_A_BYTE} pixels a byte, and all share \
{GAME_FLAT_PIXELS} more |
| an SVG | {ASSET_BYTES} unpacked, {SVG_NESTING} levels, {SVG_ATTRIBUTES} attributes, {SVG_PARTS} on one \
element; {SVG_DRAWN} elements and letters with `use` expanded; {SVG_FONTS} fonts, {SVG_WITHIN_SVG} levels \
of embedded SVGs |
| its styles | {SVG_STYLES} characters, {SVG_STYLE_STEPS} steps, {SVG_EXPANDED_BYTES} of copies |
| drawing it | {SVG_PIXELS} pixels; {SVG_SECONDS} s plus {SVG_SECONDS_A_MEGAPIXEL} s a megapixel, up to \
{SVG_MOST_SECONDS} s |
| all SVGs | {GAME_SVG_ELEMENTS} elements, a long one counting once per {CHARACTERS_AN_ELEMENT} \
characters; {GAME_SVG_SECONDS} s plus {GAME_SECONDS_AN_SVG} s each to check |
| a layout | lengths of {LENGTH_MM} mm, {GRADIENT_STOPS} colours in a gradient |
| a template | {TEMPLATE_LENGTH} characters, making {TEMPLATE_OUTPUT}; whole numbers of {TEMPLATE_DIGITS} \
digits |
| drawing a face | {LOOP_STEPS} loop steps, {SHAPES} shapes, {FACE_TEXT} characters, {FACE_WORK} \
operations |
| drawing a deck | {DECK_SHAPES} shapes; {DECK_WORK} operations plus {DECK_WORK_A_PIECE} a piece. One on \
course to pass either stops early |
"""
LIMITS = (EVERYDAY_LIMITS, TECHNICAL_LIMITS)


def test_every_limit_is_stated():
    numbers = {
        name: value
        for module in (limits, dice_t_limits, tidbit_limits)
        for name, value in vars(module).items()
        if name.isupper() and name != "FORMAT"
    }
    keys = published_schema("game")["properties"]
    numbers |= {name: published_schema(name)["maxItems"] for name in ("cards", "tiles", "themes")}
    deck, font = (keys[name]["additionalProperties"]["properties"] for name in ("decks", "fonts"))
    for within, bound, names in (
        (keys, "maxProperties", "labels colours icons fonts decks styles keywords editions"),
        (keys | font | deck, "maxItems", "fallback_fonts features headings"),
        (font | deck, "maxProperties", "axes columns where"),
        (keys | keys["print"]["properties"], "maximum", "hand tableau rolls worksheets"),
        (published_schema("cards")["items"]["properties"], "maxLength", "set"),
    ):
        numbers |= {name: within[name][bound] for name in names.split()}
    numbers |= {
        "players": keys["players"]["properties"]["max"]["maximum"],
        "rounds": keys["rounds"]["maximum"],
        "checks": keys["checks"]["maxItems"],
        "want": keys["checks"]["items"]["properties"]["want"]["maxItems"],
        "draw": keys["checks"]["items"]["properties"]["draw"]["maximum"],
        "rerolls": keys["checks"]["items"]["properties"]["rerolls"]["maximum"],
    }
    shown = {name: f"{n / 2**20:g} MB" if name.endswith("BYTES") else f"{n:,}" for name, n in numbers.items()}
    assert set(re.findall(r"\{(\w+)\}", "".join(LIMITS))) == numbers.keys()
    for table in LIMITS:
        assert f"| --- |{table.format(**shown)}\n" in PAGES[DOCS / "limits.md"]


def test_the_plugin_interface_is_as_documented():
    page = PAGES[DOCS / "plugins.md"]
    for name in plugin.__all__:
        thing = getattr(plugin, name)
        built = dataclasses.is_dataclass(thing) and name not in ("Content", "Finding", "Piece", "Deck")
        assert f"`{name}{bare(thing) if built or inspect.isfunction(thing) else ''}" in page


def test_the_walk_through_of_a_plugin_quotes_the_example_as_it_is():
    quoted = re.findall(r"<!-- from (\S+) -->\n```\w+\n(.*?)```", PAGES[DOCS / "plugins.md"], re.DOTALL)
    assert len(quoted) >= 3
    for name, text in quoted:
        assert text in (DOCS / "examples" / "deckwright-pairs" / name).read_text("utf-8")


def test_links_lead_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", PAGES.get(page.resolve(), ""), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = [
        (page.parent / (file or page.name), anchor)
        for page, text in PAGES.items()
        for file, anchor in re.findall(
            r"\]\((?!https?:|card:)([^)#]*)#?([^)]*)", re.sub(r"`!?\[[^`]*\)`", "", text)
        )
    ]
    assert [
        (file, anchor) for file, anchor in links if not file.exists() or anchor not in {"", *anchors(file)}
    ] == []


def test_every_page_and_picture_is_linked_to():
    text = "".join(PAGES.values())
    assert [
        page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in PAGES[ROOT / "README.md"]
    ] == []
    assert [file for file in DOCS.rglob("*.png") if f"{file.relative_to(DOCS).as_posix()})" not in text] == []
