"""Gather what a game's report says, and write the page."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from deckwright.analysis import FullAnalysis, Result, analyse, sum_up
from deckwright.api import simulate
from deckwright.core.charts import Bars, Chart, Scatter
from deckwright.core.errors import ContentError, Mistake, NothingToPlay
from deckwright.core.located import Location
from deckwright.core.outputs import output_folder, stamp, write_files
from deckwright.core.tasks import Progress
from deckwright.core.wording import counted, listed, printable, shell_word
from deckwright.pipeline import lay_out
from deckwright.project.discovery import folder_name, game_folder, is_game
from deckwright.project.game import Game
from deckwright.project.loading import read_game
from deckwright.report import plots
from deckwright.report.gallery import Links, Shelf, shelves
from deckwright.report.makeup import Makeup, makeups
from deckwright.report.plots import bar_plot, dot_plot
from deckwright.report.verdict import advice_on, by_card, grouped, verdict_on
from deckwright.rules.interface import Record
from deckwright.rules.simulation_charts import LIKELY, LIKELY_MEANS, simulation_charts, simulation_heading

# --- Commands that a reader can paste, and remedies with their code set apart.

# A designer's own text is in double quotes, and its backticks are only signs.
_CODE = re.compile(r'"[^"\n]*"|`([^`\n]+)`')
_ON_A_GAME = re.compile(r"deckwright (tune|generate|labels|layout|check)\b(?: GAME)?(.*)")
_MAKE_A_COPY = ("tune", "generate")


@dataclass(frozen=True)
class Commands:
    path: Path  # of the game, as it was typed
    allow: Sequence[Path]

    def line(self, verb: str, *flags: object) -> str:
        allowed = (f"--allow {shell_word(each.as_posix())}" for each in self.allow)
        return " ".join(["deckwright", verb, shell_word(self.path.as_posix()), *map(str, flags), *allowed])

    def parts(self, remedy: str) -> Iterator[tuple[str, bool]]:
        """Each with whether it is code. A command gets the game's folder, and what else it needs to run."""
        start = 0
        for match in (match for match in _CODE.finditer(remedy) if match[1]):
            yield remedy[start : match.start()], False
            yield self._whole(match[1]), True
            start = match.end()
        yield remedy[start:], False

    def _whole(self, code: str) -> str:
        if not (command := _ON_A_GAME.fullmatch(code)):
            return code
        verb, flags = command[1], command[2].split()
        if verb in _MAKE_A_COPY and "--out" not in flags:
            beside = self.path.parent if self.path.name not in ("", "..") else self.path / ".."
            flags += ["--out", shell_word((beside / f"{folder_name(self.path)}-new").as_posix())]
        return self.line(verb, *flags)


# --- The report's templates, filled in.


def rendered(commands: Commands, links: Links, **content: Any) -> str:
    def place(at: Location) -> str:
        file = at.file.removeprefix(f"{commands.path.as_posix()}/")
        return file if at == Location(at.file) else f"{file}, {at.cell or f'line {at.line}'}"

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_inert,
    )
    environment.filters |= {"counted": counted, "listed": listed, "place": place, "parts": commands.parts}
    environment.globals |= {"links": links, "plotted": _plotted, "likely": (LIKELY, LIKELY_MEANS)}
    return environment.get_template("page.html").render(content, path=commands.path.as_posix())


def _inert(value: Any) -> Any:
    """No text on the page may reorder what is round it. Markup that a template made is left alone."""
    if not isinstance(value, str) or hasattr(value, "__html__"):
        return value
    return "\n".join(map(printable, value.split("\n")))


def _plotted(chart: Chart) -> tuple[str, Any]:
    """The macro that draws it, and what that takes."""
    if isinstance(chart, Bars):
        return "bars", bar_plot(chart)
    return ("dots", dot_plot(chart)) if isinstance(chart, Scatter) else ("table", chart)


# --- Gather what a game's report says, and write the page.

_SECTIONS = ("checks", "balance", "simulation", "make-up", "cards")  # that may be left out


@dataclass(frozen=True)
class Request:
    games: int  # to simulate
    players: int | None
    seed: int
    jobs: int
    allow: Sequence[Path]


@dataclass(frozen=True)
class _Facts:
    """As much as the game's errors let be known."""

    result: Result
    shelves: Sequence[Shelf] = ()
    analysis: FullAnalysis | None = None
    played: Record | None = None
    unplayed: str = ""  # why
    makeups: Sequence[Makeup] = ()


def write_report(
    path: Path, out: Path, request: Request, force: bool, progress: Progress
) -> tuple[Path, Result]:
    """Even for a game that can't be read, so that no older page goes on saying that all is well."""
    folder = _hide_home(game_folder(path))
    request = replace(request, allow=list(map(_hide_home, request.allow)))
    file = out if out.suffix.lower() == ".html" else out / folder_name(folder) / "report.html"
    game, findings = read_game(folder, request.allow)
    if not (is_game(folder) or file.exists()):  # more likely a mistyped folder than a game
        raise ContentError(findings)
    facts = _gathered(game, request, progress) if game else _Facts(Result(folder, findings))
    links, commands, analysis = Links(facts.shelves), Commands(folder, request.allow), facts.analysis
    groups = grouped(facts.result.findings, analysis or FullAnalysis(), links)
    advice = list(advice_on(game, analysis, facts.played)) if game and analysis else []
    players = [f"--players {request.players}"] * bool(request.players)
    page = rendered(
        commands,
        links,
        title=(game and game.title) or folder_name(folder),
        stamp=stamp(file.name),
        result=facts.result,
        verdict=verdict_on(game, analysis, groups, advice, links),
        groups=groups,
        findings_of=by_card(groups),
        checks=list(plots.panels(analysis.outcomes if analysis else ())),
        balance=analysis.charts if analysis else (),
        simulation=game and facts.played and _simulation(game, facts.played, commands),
        makeup=facts.makeups,
        shelves=facts.shelves,
        missing=_missing(game, facts),
        source=game and _source(game),
        version=version("deckwright"),
        again=commands.line("report", f"--games {request.games}", *players, f"--seed {request.seed}"),
    )
    with nullcontext() if file == out else output_folder(out, folder_name(folder), folder, force):
        [written] = write_files(file.parent, [(file.name, page.encode("utf-8", "replace"))], force=force)
    return written, facts.result


def _hide_home(path: Path) -> Path:
    """Make a path in the home folder relative to here, so that a shared report doesn't name the account."""
    with suppress(OSError, RuntimeError):
        if path.is_relative_to(Path.home()) and Path.cwd().is_relative_to(Path.home().resolve()):
            # The last part stays as typed, since a link's own name is the name of its folder of outputs.
            return Path(os.path.relpath(path.parent.resolve() / path.name))
    return path


def _gathered(game: Game, request: Request, progress: Progress) -> _Facts:
    printout, analysis = lay_out(game, progress=progress), analyse(game, request.seed, progress)
    result = sum_up(game, printout.findings, analysis, printout.sources)
    shown = list(shelves(game, printout.decks, analysis or FullAnalysis(), progress))
    if analysis is None:
        return _Facts(result, shown)
    return _Facts(
        result, shown, analysis, *_played(game, request, progress), list(makeups(game, printout.sources))
    )


def _played(game: Game, request: Request, progress: Progress) -> tuple[Record | None, str]:
    """Or else why not."""
    if not game.plugin.bots:
        return None, "Deckwright has no bots for this game's rules"
    if not request.games:
        return None, "`--games 0` turned it off"
    try:
        table = (request.games, request.players)
        return simulate(game, *table, seed=request.seed, jobs=request.jobs, progress=progress), ""
    except NothingToPlay as refusal:
        return None, f"the bots can't play yet. {str(refusal).rstrip('.')}"


def _missing(game: Game | None, facts: _Facts) -> dict[str, str]:
    """Each section that is left out, with the reason."""
    if not (game and facts.analysis):
        left_out = (section for section in _SECTIONS if section != "cards" or not facts.shelves)
        return dict.fromkeys(left_out, "the errors in the game's files must be mended first")
    unknown = (
        "its rules have nothing to measure"
        if game.plugin.analyser
        else "Deckwright doesn't know this game's rules"
    )
    reasons = (
        "" if facts.analysis.outcomes else "game.yaml has no `checks` of your own",
        "" if facts.analysis.charts else unknown,
        facts.unplayed,
        "" if facts.makeups else "no deck's entries are pieces",
        "" if facts.shelves else "the game has no cards",
    )
    return {section: reason for section, reason in zip(_SECTIONS, reasons, strict=True) if reason}


def _simulation(game: Game, played: Record, commands: Commands) -> dict[str, Any]:
    flags = (f"--{key} {played[key]}" for key in ("games", "players", "seed"))
    return {
        "heading": simulation_heading(played),
        "command": commands.line("simulate", *flags),
        "charts": simulation_charts(played, game.plugin),
    }


def _source(game: Game) -> dict[str, Any]:
    """The files that were read, and a fingerprint of them all that a change of line ends leaves alone."""
    names, digest = sorted(game.folder.opened), hashlib.sha256()
    for name in names:
        with suppress(Mistake):  # it has gone since
            data = game.folder.for_comparing(name)
            digest.update(name.encode("utf-8", "replace") + hashlib.sha256(data).digest())
    return {"files": names, "fingerprint": digest.hexdigest()[:10]}
