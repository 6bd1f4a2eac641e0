"""Write the files that a designer starts from: a new game, a built-in layout to edit, and the schemas."""

import json
import os
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from deckwright.core.errors import ContentError, Mistake, OutputError, UsageError
from deckwright.core.lengths import CARD_SIZES
from deckwright.core.located import to_plain
from deckwright.core.outputs import require_empty, write_files, write_new_folder
from deckwright.core.wording import did_you_mean, listed, quoted, yaml_quote
from deckwright.editing.copying import SCHEMA_FOLDER, GameCopy, copy_game
from deckwright.formats.folder import DECK_SUFFIXES, PICTURE_SUFFIXES, Folder
from deckwright.formats.markup import escape_markup
from deckwright.formats.writing import SCHEMA_LINE
from deckwright.layout.art.gallery import Gallery
from deckwright.layout.picture_fits import is_made_for
from deckwright.pipeline import lay_out
from deckwright.project.discovery import is_game
from deckwright.project.game import Game
from deckwright.project.loading import load_valid_game, read_game_files
from deckwright.project.loose_decks import make_title, make_up_settings
from deckwright.rules.registry import collect_starters, load_installed_rules
from deckwright.rules.schemas import dump_schemas

BLANK = "blank"
_LONGEST_TITLE = 24  # signs, so that a starter passes its checks whatever its folder is called
_GUESSED_SIZES = ("poker", "bridge", "square", "tarot")  # the others have much the same shapes
_PICTURES_MEASURED = 9
_BACK = re.compile(r"_?(cards?[ _-]?)?back")
_SETTINGS = """\
format: 1
rules: none
title: {title}

decks:
{decks}

print:
  paper: a4  # or letter, legal, a3
  card: {card}  # poker, bridge, mini, square, tarot, 70x120mm
"""
_BLANK_DECK = """\
# Each card starts with "- ". Any field that you add is printed, such as type, cost, image or attack.
- name: My first card
  text: Write its **rules** here.
  count: 1
"""
_ABOUT_FRONTS = "    #front: creature  # or playing-card, prompt, picture, reference"
_ABOUT_PICTURES = "# A card for each picture. Give one a name or a text, and that is its caption.\n"
_ABOUT_BACKS = "# On the backs, so that new cards mix with the old. Delete it to print your title there."


def create_game(folder: Path, source: str) -> list[str]:
    """Make a game in a folder, titled after it. Return the names of the files to edit.

    The `source` is a starter's name or "blank"; or the path of a sheet, or of a folder of sheets or pictures.
    """
    starters = collect_starters(load_installed_rules())
    title = make_title(folder.resolve().name, _LONGEST_TITLE)
    if source not in (*starters, BLANK) and not (source and os.path.exists(source)):  # noqa: PTH110
        cause = "there is no such file or folder, and no rules with that game are installed"
        names = [BLANK, *starters]
        remedy = f"{did_you_mean(source, names)}Use a spreadsheet, a folder, {listed(names, 'or')}."
        if "://" in source:
            cause, remedy = (
                "only `deckwright pull` downloads",
                "Start from blank, and give its deck this `url`.",
            )
        raise UsageError(f"--from can't be {quoted(source)}: {cause}. {remedy}")
    require_empty(folder)
    if source in starters or is_game(Path(source)):
        copy, to_edit = _copy_starter(load_valid_game(starters.get(source, source)), title)
    elif source == BLANK:
        copy, to_edit = GameCopy({"cards.yaml": _BLANK_DECK.encode()}), ["cards.yaml"]
        copy.files["game.yaml"] = format_settings(title or "My Game", {"cards": {}})
    else:
        copy, to_edit = _copy_loose_files(Folder(Path(source)), title)
    write_new_folder(folder, {".gitignore": b"/output/\n", **copy.files}, copy.originals)
    return ["game.yaml", *to_edit]


def _copy_starter(game: Game, title: str) -> tuple[GameCopy, list[str]]:
    """Copy a whole game. One that is the rules' own keeps its backs, since the copy may be an expansion."""
    copy = copy_game(game)
    copy.originals.clear()  # an installed starter may be read-only
    if title and "game.yaml" in copy.files:
        lines = f"title: {json.dumps(title, ensure_ascii=False)}"
        if game.title == game.plugin.title != title and "back_title" not in game.content.settings:
            lines += f"\n{_ABOUT_BACKS}\nback_title: {yaml_quote(game.title)}"
        copy.files["game.yaml"] = re.sub(rb"(?m)^title: .*", lambda _: lines.encode(), copy.read("game.yaml"))
    prose = [Path(deck.prose[0].at.file).name for deck in game.declared if deck.prose]
    old, new = (f"# {escape_markup(each)}".encode() for each in (game.title, title or game.title))
    for name in (name for name in prose if name in copy.files):
        heading = next(iter((text := copy.read(name)).splitlines()), b"")
        if heading == old:  # or the rulebook would name another game than its box does
            copy.files[name] = new + text.removeprefix(old)
    return copy, [*dict.fromkeys(game.files.values()), *prose]


def _copy_loose_files(source: Folder, title: str) -> tuple[GameCopy, list[str]]:
    """Copy some decks with the pictures and layouts that they use, even if they have errors to be mended."""
    if source.game.is_file() and not source.game.name.lower().endswith(DECK_SUFFIXES):
        raise UsageError(
            f"--from takes a folder of pictures, or a deck that is saved as {listed(DECK_SUFFIXES, 'or')}."
        )
    copy = GameCopy()
    try:
        if not (settings := make_up_settings(source, [])):
            return _copy_pictures(source, title)
        if game := read_game_files(source)[0]:
            lay_out(game)  # opens its pictures
        decks = to_plain(settings["decks"])
        files = list(dict.fromkeys(keys["file"] for keys in decks.values()))
        for name in sorted({*files, *source.opened}):
            copy.files[copy.find_name(name)] = copy.originals[copy.find_name(name)] = source.resolve(name)
    except Mistake as mistake:
        raise ContentError([mistake.to_finding(source.locate_top(""))]) from None
    copy.files["game.yaml"] = format_settings(title or settings["title"], decks)
    return copy, files


def _copy_pictures(source: Folder, title: str) -> tuple[GameCopy, list[str]]:
    """Make a card of each picture in a folder. One that is called back is on the back of them all."""

    def split_numbers(name: str) -> list[str]:  # so that 2 comes before 10
        return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name.lower())]

    names = sorted(
        (name for name in source.list_names() if name.lower().endswith(PICTURE_SUFFIXES)), key=split_numbers
    )
    back = next((name for name in names if _BACK.fullmatch(Path(name).stem.lower())), None)
    if not (fronts := [name for name in names if name != back]):
        raise UsageError(f"{source.path} has no spreadsheet, and no PNG, JPEG, WebP or SVG pictures.")
    copy, cards, stems = GameCopy(), [], [Path(name).stem for name in fronts]
    for name in names:
        copy.files[f"art/{name}"] = copy.originals[f"art/{name}"] = source.resolve(name)
    for name, stem in zip(fronts, stems, strict=True):
        card = {
            "id": stem if stems.count(stem) == 1 else name,
            "image": f"art/{name}",
            "back": back and f"art/{back}",
        }
        lines = (f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in card.items() if value)
        cards.append("- " + "\n  ".join(lines) + "\n  count: 1\n")
    copy.files["cards.yaml"] = (_ABOUT_PICTURES + "".join(cards)).encode(errors="replace")
    size = _choose_card_size(source, fronts)
    copy.files["game.yaml"] = format_settings(title or "Cards", {"cards": {"front": "picture"}}, size)
    return copy, ["cards.yaml"]


def _choose_card_size(source: Folder, pictures: list[str]) -> str:
    """Return the size of card that crops the least from most of the pictures."""
    gallery, votes = Gallery(source), Counter({"poker": 0})
    for name in pictures[:_PICTURES_MEASURED]:
        with suppress(Mistake):  # checking the game says what is wrong with it
            art = gallery.get(name)
            shape = max(art.width, art.height) / min(art.width, art.height)
            misses = {
                name: abs(h / w - shape) for name, (w, h) in CARD_SIZES.items() if name in _GUESSED_SIZES
            }
            made_for = (name for name in misses if is_made_for(art, CARD_SIZES[name]))
            votes[next(made_for, min(misses, key=misses.__getitem__))] += 1
    return votes.most_common(1)[0][0]


def format_settings(title: str, decks: Mapping[str, Mapping[str, str]], card: str = "poker") -> bytes:
    """Return a game.yaml for plain decks with these settings."""

    def quote(text: str) -> str:
        return text if re.fullmatch(r"[A-Za-z][\w.-]*", text) else json.dumps(text, ensure_ascii=False)

    lines = []
    for name, keys in decks.items():
        lines += [f"  {quote(name)}:", *(f"    {key}: {quote(value)}" for key, value in keys.items())]
        lines += [] if keys.keys() & {"front", "kind"} else [_ABOUT_FRONTS]
    return _SETTINGS.format(title=quote(title), card=card, decks="\n".join(lines)).encode(errors="replace")


def copy_layout(game: Game, name: str, as_name: str | None) -> Path:
    """Copy a built-in layout into a game's layouts/, and return the new file's path."""
    shipped = game.library.shipped
    if name not in shipped:
        hint = f"{did_you_mean(name, shipped)}This game has {listed(sorted(shipped))}."
        raise UsageError(f"There is no built-in layout {quoted(name)}. {hint}")
    as_name = as_name or name
    if not re.fullmatch(r"\w[\w -]*", as_name):
        raise UsageError("--as takes a name of letters, digits, spaces, _ and -.")
    if as_name in game.library.own:
        raise OutputError(f"{game.path} already has a layout {quoted(as_name)}. Move it first, or use --as.")
    folder = game.folder.path / "layouts"
    if not folder.resolve().is_relative_to(game.folder.path.resolve()):
        raise OutputError(f"{folder} leads outside the game's folder.")
    return write_files(folder, [(f"{as_name}.yaml", make_layout_copy(game, name))])[0]


def make_layout_copy(game: Game, name: str) -> bytes:
    """Return a built-in layout as a file of the game's own."""
    # The layout's schema is beside game.yaml's, if that is named by a relative path.
    settings_text = game.folder.texts.get(game.content.settings.at.file, "")
    pointer = re.search(re.escape(SCHEMA_LINE) + r"(\S*)game\.schema\.json", settings_text)
    schema_line = ""
    if pointer and "://" not in pointer[1] and not pointer[1].startswith("/"):
        schema_line = f"{SCHEMA_LINE}../{pointer[1]}layouts.schema.json\n"
    return schema_line.encode() + game.library.shipped[name].read_bytes()


def write_schemas(out: Path | None, force: bool) -> list[Path]:
    """Write the JSON Schemas for editors. Earlier copies of ours are replaced, but not a designer's own."""
    folder = out or Path(SCHEMA_FOLDER)
    files = {f"{name}.schema.json": data for name, data in dump_schemas(load_installed_rules()).items()}
    for name, data in files.items():
        path = folder / name
        title = f'"title": {json.dumps(json.loads(data).get("title"), ensure_ascii=False)}'.encode()
        if not force and path.is_file() and (old := path.read_bytes()) != data and title not in old:
            remedy = "Move it, or add --force."
            raise OutputError(f"{path} is in the way, and Deckwright didn't write it. {remedy}")
    return write_files(folder, files.items(), force=True)
