"""Choosing a deck's layout by its picture."""

from dataclasses import replace

from deckwright.core.errors import UsageError
from deckwright.core.wording import quoted
from deckwright.editing.files import Draft, plan_new_file, plan_setting_aside
from deckwright.editing.scaffolding import make_layout_copy
from deckwright.formats.folder import YAML_SUFFIXES, Folder
from deckwright.pieces.kinds import KINDS
from deckwright.preview.faces import PieceFaces
from deckwright.preview.requests import Request, Step
from deckwright.preview.session import Session
from deckwright.preview.settings import GameSettings
from deckwright.project.game import Game

SIDES = ("front", "back")
_NO_BACK = "none"


def name_own_layout(deck: str, side: int) -> str:
    """Return the name of the layout that would draw one side of a declared deck without being asked for."""
    return f"{deck}-back" if side else deck


def list_looks(faces: PieceFaces) -> list[list[str]]:
    """Return the layouts that a piece's deck may have on each side. Only a declared deck has a choice."""
    game, piece, deck = faces.inspector.game, faces.drawn.piece, faces.declared_deck
    if not deck or not faces.deck.form.flat:
        return [[], []]
    kind = KINDS[deck.kind]

    def list_side(side: int, now: str | None, *built_in: str) -> list[str]:
        own = [name for name in [name_own_layout(deck.name, side)] if name in game.library.own]
        names = [*own, *map(game.library.get_plain_name, filter(None, built_in)), now]
        return list(dict.fromkeys(filter(None, names)))

    backs = list_side(1, piece.back, kind.back, *kind.other_backs)
    can_lack_one = kind.back and game.folder.game == game.folder.path  # a lone sheet has nowhere to say so
    return [
        list_side(0, piece.front, kind.front, *kind.other_fronts),
        [*backs, _NO_BACK] if can_lack_one else backs,
    ]


def try_look(faces: PieceFaces, side: int, layout: str) -> PieceFaces:
    """Draw a piece as it would be if its deck had this layout on one side."""
    deck = faces.deck.source
    changed = {
        id(each): replace(each, back=layout) if side else replace(each, front=layout) for each in deck.pieces
    }
    context = replace(faces.inspector.context, only={id(changed[id(faces.drawn.piece)])})
    [drawn] = faces.deck.form.draw(replace(deck, pieces=list(changed.values())), context).pieces
    return replace(faces, drawn=drawn)


def plan_look(session: Session, request: Request) -> Step:
    """Have a piece's deck drawn by another layout."""
    faces, folder = session.require_faces(request.get_text("piece")), session.open_folder()
    side, layout = int(request.get_flag("side")), request.get_text("layout")
    if layout not in list_looks(faces)[side]:
        raise UsageError(f"This deck can't have the layout {quoted(layout)}.")
    if folder.game == folder.path:
        drafts = [
            GameSettings(folder).open_record("decks", faces.deck.origin).with_value(SIDES[side], layout)
        ]
    else:
        drafts = _plan_copy(faces.inspector.game, folder, name_own_layout(faces.deck.origin, side), layout)
    return Step(f"choosing the layout {layout}", drafts)


def _plan_copy(game: Game, folder: Folder, name: str, layout: str) -> list[Draft]:
    """Copy a built-in layout for a lone sheet, which has no settings. An edited one is set aside first."""
    if layout not in game.library.shipped:
        return []
    data = make_layout_copy(game, layout)
    if not (old := folder.find(f"layouts/{name}", YAML_SUFFIXES)):
        return [plan_new_file(folder, f"layouts/{name}.yaml", data)]
    draft = replace(plan_new_file(folder, old, data), before=folder.read(old), creates=False)
    if draft.before in (make_layout_copy(game, each) for each in game.library.shipped):
        return [draft]
    return [*plan_setting_aside(folder, old)[:1], draft]


def plan_setting_layout_aside(session: Session, request: Request) -> Step:
    """Rename the file of a layout that is no longer wanted."""
    folder, layout = session.open_folder(), request.get_text("layout")
    if layout not in session.snapshot.game.library.own:
        raise UsageError(f"The game has no layout {quoted(layout)}.")
    name = folder.require(f"layouts/{layout}", YAML_SUFFIXES)
    return Step(f"setting {name} aside", plan_setting_aside(folder, name))
