"""The verbs that Python programs and the front ends call. docs/python.md says which are public."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from deckwright.analysis import require_seed, start_analysis
from deckwright.core.errors import ContentError, UsageError
from deckwright.core.findings import Finding
from deckwright.core.located import Location, Map
from deckwright.core.options import as_name_list
from deckwright.core.outputs import require_empty, write_files, write_new_folder
from deckwright.core.tasks import Progress, ignore_progress
from deckwright.core.wording import listed, printable, quoted
from deckwright.formats.folder import Folder
from deckwright.layout.assets import COMMON_FOLDER, GameAssets
from deckwright.layout.library import Library
from deckwright.output.sheets import place_alone
from deckwright.pieces.settings import DEFAULT_SETTINGS, override_settings
from deckwright.pipeline import Selection, lay_out, make_face_maker, print_game
from deckwright.project.discovery import StrPath, find_game
from deckwright.project.game import Game
from deckwright.project.loading import load_drawable_game, load_valid_game, read_other_editions
from deckwright.results import Output, Result, sum_up
from deckwright.rules.common import describe_undeclared_options, find_missing_options, read_options
from deckwright.rules.interface import Designer, Solution
from deckwright.rules.playing import read_skill

_MOST_GAMES = 10_000_000
_MOST_ROUNDS = 1_000
_CALIBRATION_SIZE = (140.0, 190.0)  # mm


@dataclass(frozen=True)
class Comparison:
    """A new game against its source, measured on samples that the search didn't use."""

    path: Path
    before: dict[str, float]
    after: dict[str, float]
    met: bool  # whether the goal was reached
    notes: tuple[str, ...]


def load(path: StrPath, *, allow: Iterable[StrPath] = (), edition: str | None = None) -> Game:
    """Read and validate a game's folder, as one of its editions if that is named.

    Raises ContentError if it has errors. Files are read only from that folder and those in `allow`.
    """
    return load_valid_game(path, allow, edition)


def validate(path: StrPath, *, allow: Iterable[StrPath] = (), edition: str | None = None) -> Result:
    """Hold a game's files to their schemas and structure, in every edition or in one."""
    return _judge_editions(path, allow, edition, lambda game: sum_up(game, (), None))


def check(
    game: Game | StrPath,
    *,
    seed: int = 0,
    allow: Iterable[StrPath] = (),
    edition: str | None = None,
    progress: Progress = ignore_progress,
) -> Result:
    """Validate, then prove solvability, measure balance, and see that every face fits and has its glyphs.

    That is done for every edition, unless one is named or the game was loaded as one.
    """

    def judge(game: Game) -> Result:
        with start_analysis(game, seed) as finish_analysis:
            printout = lay_out(game, progress=progress)
            return sum_up(game, printout.findings, finish_analysis(progress), printout.sources)

    return _judge_editions(game, allow, edition, judge)


def _judge_editions(
    game: Game | StrPath, allow: Iterable[StrPath], edition: str | None, judge: Callable[[Game], Result]
) -> Result:
    try:
        loaded = load_drawable_game(game, allow, edition)
    except ContentError as failure:
        return Result(game.path if isinstance(game, Game) else find_game(game), failure.findings)
    others = () if loaded.edition else read_other_editions(loaded)
    return judge(loaded).add_editions(
        {name: judge(own) if own else Result(loaded.path, found) for name, own, found in others}
    )


def render(
    game: Game | StrPath,
    out: StrPath = "output",
    *,
    only: Iterable[str] | None = None,
    cards: Iterable[str] = (),
    changed_since: str | None = None,
    set: str | Iterable[str] = (),
    edition: str | None = None,
    draft: bool = False,
    force: bool = False,
    allow: Iterable[StrPath] = (),
    progress: Progress = ignore_progress,
    **print_settings: Any,
) -> Output:
    """Write a game's PDFs into `out/<its folder's name>/`. Raises ContentError for errors, unless `draft`.

    Other keywords override the `print` section of game.yaml: `paper="letter"`, `low_ink=True`.
    With `cards` or `changed_since`, only cards.pdf is written, with only those cards; if there are none,
    nothing. With `set`, only the pieces of that expansion are. An `edition` gets a folder of its own there.
    """
    parts = frozenset(
        part.strip().removesuffix(".pdf") for name in as_name_list(only) for part in name.split(",")
    )
    selection = Selection(parts, tuple(as_name_list(set)), tuple(as_name_list(cards)), changed_since)
    return print_game(
        load_drawable_game(game, allow, edition), Path(out), selection, print_settings, draft, force, progress
    )


def export(
    game: Game | StrPath,
    to: str,
    out: StrPath = "output",
    *,
    decks: str | Iterable[str] = (),
    dpi: int | None = None,
    base_url: str | None = None,
    profile: StrPath | None = None,
    edition: str | None = None,
    draft: bool = False,
    force: bool = False,
    allow: Iterable[StrPath] = (),
    progress: Progress = ignore_progress,
    **print_settings: Any,
) -> Output:
    """Write a game's files for a target into `out/<the game's folder's name>/<to>/`.

    `to` is png, pdf, press, gamecrafter, mpc, drivethru, tts, roller or cut. `decks` are the names of those
    to take. `profile` is a press's ICC profile. Raises ContentError for errors, unless `draft`.
    """
    from deckwright.exporting import ExportRequest, export_game  # which loads ReportLab and Pillow

    request = ExportRequest(
        to,
        as_name_list(decks),
        dpi,
        base_url,
        print_settings,
        Path(profile) if profile is not None else None,
        draft,
    )
    return export_game(load_drawable_game(game, allow, edition), Path(out), request, force, progress)


def write_calibration(game: Game | None, out: Path, options: Mapping[str, Any], force: bool) -> Path:
    """Write the sheet from which a person reads their printer's back offset. A `game` lends its settings."""
    from deckwright.output.pdf import paint_pdf

    nowhere = Folder(COMMON_FOLDER / "layouts")
    assets = game.assets if game else GameAssets(nowhere, Map(Location("")), COMMON_FOLDER, [])
    settings = replace(override_settings(game.printing if game else DEFAULT_SETTINGS, options), low_ink=False)
    if not settings.two_sided:
        raise UsageError(
            "Only two-sided printing has a back offset. Add --backs long-edge or --backs short-edge."
        )
    if any(paper < side for paper, side in zip(settings.paper, _CALIBRATION_SIZE, strict=True)):
        raise UsageError(
            "The calibration sheet needs paper of at least {:g} × {:g} mm.".format(*_CALIBRATION_SIZE)
        )
    maker = make_face_maker(assets, Library(nowhere, COMMON_FOLDER, []), settings)
    fields = {"backs": settings.backs}
    sheets = [
        place_alone(
            maker.draw_extra("calibration", fields | {"side": side}, _CALIBRATION_SIZE), settings.paper
        )
        for side in ("front", "back")
    ]
    name = "calibration.pdf"
    pdf = paint_pdf(sheets, name, assets.labels["calibration"], backs=settings.backs)
    return write_files(out, [(name, pdf)], force=force)[0]


def solve(game: Game | StrPath, **question: str | Sequence[str]) -> dict[str, Any]:
    """Find the best play, as `deckwright solve --format json` gives it. Its rules name the keywords."""
    return find_solution(load_valid_game(game), question).data


def find_solution(game: Game, question: Mapping[str, Any]) -> Solution:
    """Put a position to the rules' solver. If part of it is missing, the refusal shows an example."""
    solver, title = game.require_feature(game.plugin.solver, "solver"), game.plugin.title
    if find_missing_options(question, solver.options):
        dealt = solver.deal(game.model, 0) if solver.deal else {}
        needed = [(each.flags, dealt.get(each.name, each.metavar)) for each in solver.options if each.needed]
        example = " ".join(f"{flag} {quoted(value) if ' ' in value else value}" for flag, value in needed)
        instead = describe_undeclared_options(question, solver.options, title)
        raise UsageError(f"{instead} For {title} give {solver.asks}: {example}".lstrip())
    return solver.solve(game.model, read_options(question, solver.options, title))


def start(game: Game | StrPath, players: int, *, seed: int = 0, rounds: int | None = None) -> Any:
    """Return the first state of a game: a `deckwright.plugin.State`, with the moves of its rules."""
    game = load_valid_game(game)
    engine = game.require_feature(game.plugin.engine, "engine to play them")
    return engine.start(game.model, players, seed, engine.setup(game.model).require(players, rounds))


def simulate(
    game: Game | StrPath,
    games: int = 1000,
    players: int | None = None,
    *,
    bots: Iterable[str] = (),
    rounds: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    progress: Progress = ignore_progress,
) -> dict[str, Any]:
    """Have bots play whole games; the result is that of `deckwright simulate --format json`.

    The last of `bots` fills the remaining seats; by default one expert plays among regulars. With `jobs`
    above 1, call this under `if __name__ == "__main__":`, since other processes are started.
    """
    from deckwright.rules import simulation  # which loads numpy

    game = load_valid_game(game)
    skills = [read_skill(name) for name in bots] or [read_skill("expert"), read_skill("regular")]
    engine = game.require_feature(game.plugin.engine if game.plugin.bots else None, "bots to play them")
    players = engine.setup(game.model).most if players is None else players
    if not 1 <= games <= _MOST_GAMES or jobs < 1 or seed < 0 or (rounds or 0) > _MOST_ROUNDS:
        raise UsageError(
            f"--games goes from 1 to {_MOST_GAMES:,}, --rounds to {_MOST_ROUNDS:,}, --jobs from 1, "
            f"and --seed from 0."
        )
    played = start(game, players, rounds=rounds).rounds  # refuses a table that the game can't seat
    if len(skills) > max(2, players):
        raise UsageError(f"There are {len(skills)} bots for {players} seats.")
    seats = tuple((skills + skills[-1:] * players)[:players])
    series = simulation.Series(game.rules, game.model, seats, played, seed)
    caveats = engine.bots.caveats(game.model) if engine.bots and engine.bots.caveats else ()
    head = {
        "games": games,
        "players": players,
        "rounds": played,
        "seed": seed,
        "bots": [asdict(skill) for skill in seats],
    }
    result = head | {"stronger_wins": None} | simulation.simulate(series, games, jobs, progress)
    return result | {"notes": list(caveats)} if caveats else result


def generate(
    game: Game | StrPath,
    out: StrPath,
    *,
    count: int | None = None,
    add: bool | None = None,
    target: float | None = None,
    mix: tuple[float, float, float] | None = None,
    max_grid: tuple[int, int] | None = None,
    min_word: int | None = None,
    max_word: int | None = None,
    max_words: int | None = None,
    themes: Iterable[str] | None = None,
    pins: Iterable[str] | None = None,
    seed: int = 0,
    progress: Progress = ignore_progress,
    **options: Any,
) -> Comparison:
    """Write a copy of a game with new cards. Its rules say which options they take, and may add others."""
    game = load_valid_game(game)
    options |= {"count": count, "add": add, "target": target, "mix": mix, "max_grid": max_grid, "pins": pins}
    options |= {"min_word": min_word, "max_word": max_word, "max_words": max_words, "themes": themes}
    generator = game.require_feature(game.plugin.generator, "cards to generate")
    return _redesign(game, generator, options, Path(out), seed, progress, replacing=True)


def tune(
    game: Game | StrPath,
    out: StrPath,
    *,
    target: float | None = None,
    points: bool | None = None,
    all_letters: bool | None = None,
    repeats: int | None = None,
    budget: float | None = None,
    pins: Iterable[str] | None = None,
    seed: int = 0,
    progress: Progress = ignore_progress,
    **options: Any,
) -> Comparison:
    """Write a better balanced copy of a game. Its rules say which options they take, and may add others."""
    game = load_valid_game(game)
    tuner = game.require_feature(game.plugin.tuner, "way to tune them")
    options |= {"target": target, "points": points, "all_letters": all_letters, "repeats": repeats}
    options |= {"budget": budget, "pins": pins}
    return _redesign(game, tuner, options, Path(out), seed, progress, replacing=False)


def _redesign(
    game: Game,
    designer: Designer[Any],
    asked: Mapping[str, Any],
    out: Path,
    seed: int,
    progress: Progress,
    replacing: bool,
) -> Comparison:
    """Run the rules' search, and write its entries into a copy of the game."""
    from deckwright.editing.copying import copy_game
    from deckwright.editing.rewriting import put_entries

    # Whatever can be refused is refused before the search.
    options = read_options(asked, designer.options, game.plugin.title)
    require_seed(seed)
    if out.resolve().is_relative_to(game.path.resolve()):
        raise UsageError(f"--out must be outside {game.path}, which is left untouched.")
    require_empty(out)
    copy = copy_game(game)
    redesign = designer.design(game.model, options, seed, progress)
    notes = [*redesign.notes, *put_entries(game, copy, redesign.entries, replacing)]
    notes += [printable(f"Not copied, as {why}: {listed(names)}.") for why, names in copy.left_out.items()]
    if game.folder.allow:
        lay_out(game)  # opens the pictures that its faces use
        if outside := sorted(name for name in game.folder.opened if copy.find_name(name) not in copy.files):
            notes.append(
                printable(f"Not copied, as outside the game, though it uses them: {listed(outside)}.")
            )
    write_new_folder(out, copy.files, copy.originals)
    notes += _note_findings(check(out, allow=game.folder.allow, progress=progress).findings)
    return Comparison(out, redesign.before, redesign.after, redesign.met, tuple(notes))


def _note_findings(findings: Sequence[Finding]) -> list[str]:
    """Say why a new game would fail `check --strict`, with the first finding of each code."""
    firsts = {finding.code: finding for finding in reversed(findings)}
    notes = []
    for code, count in Counter(finding.code for finding in findings).items():
        first, more = firsts[code], f" (and {count - 1:,} more)" if count > 1 else ""
        command = "check" if first.severity == "error" else "check --strict"
        remedy = first.remedy.partition("\n")[0]
        notes.append(
            f"The new game fails `deckwright {command}` with {code}: {first.message}{more}. {remedy}"
        )
    return notes
