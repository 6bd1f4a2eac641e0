"""Gather what a game's report says, and write the page."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from deckwright.analysis import FullAnalysis, start_analysis
from deckwright.api import simulate
from deckwright.core.charts import Bars, Chart, Scatter
from deckwright.core.errors import ContentError, Mistake, NothingToPlay
from deckwright.core.located import Location
from deckwright.core.outputs import claim_output_folder, make_stamp, write_files
from deckwright.core.tasks import Progress
from deckwright.core.wording import counted, listed, printable, shell_quote
from deckwright.formats.folder import Folder
from deckwright.pipeline import lay_out
from deckwright.project.discovery import find_game, is_game, name_game
from deckwright.project.game import Game
from deckwright.project.loading import read_game_files
from deckwright.report.gallery import CardIndex, GalleryDeck, draw_gallery
from deckwright.report.makeup import Makeup, describe_makeups
from deckwright.report.plots import make_check_panels, plot_bars, plot_dots
from deckwright.report.verdict import collect_advice, group_findings, index_by_card, reach_verdict
from deckwright.results import Result, sum_up
from deckwright.rules import simulation_charts
from deckwright.rules.interface import Record

_SECTIONS = ("checks", "balance", "simulation", "make-up", "cards")  # that may be left out
# A designer's own text is in double quotes, and its backticks are only signs.
_CODE = re.compile(r'"[^"\n]*"|`([^`\n]+)`')
_GAME_COMMAND = re.compile(r"deckwright (tune|generate|labels|layout|check)\b(?: GAME)?(.*)")
_COPYING_VERBS = ("tune", "generate")


@dataclass(frozen=True)
class ReportRequest:
    """The options of `deckwright report`."""

    games: int  # to simulate
    players: int | None
    seed: int
    jobs: int
    allow: Sequence[Path]
    edition: str = ""


@dataclass(frozen=True)
class _Facts:
    """As much as the game's errors let be known."""

    result: Result
    gallery: Sequence[GalleryDeck] = ()
    analysis: FullAnalysis | None = None
    played: Record | None = None
    why_unplayed: str = ""
    makeups: Sequence[Makeup] = ()


@dataclass(frozen=True)
class _CommandWriter:
    """Writes commands about the game that a reader can paste."""

    path: Path  # of the game, as it was typed
    allow: Sequence[Path]
    edition: str
    # The number of each --out folder so far, by its command and the verdict's step.
    folders: dict[tuple[str, int], int] = field(default_factory=dict)

    def format(self, verb: str, *flags: object) -> str:
        """Return the command line for a verb."""
        allowed = [f"--allow {shell_quote(each.as_posix())}" for each in self.allow]
        if self.edition and verb != "layout":  # all editions share those
            allowed.append(f"--edition {self.edition}")
        return " ".join(["deckwright", verb, shell_quote(self.path.as_posix()), *map(str, flags), *allowed])

    def split_code(self, remedy: str, step: int) -> Iterator[tuple[str, bool]]:
        """Yield a remedy's parts, each with whether it is code. A command gets what it needs to run."""
        start = 0
        for match in (match for match in _CODE.finditer(remedy) if match[1]):
            yield remedy[start : match.start()], False
            yield self._complete(match[1], step), True
            start = match.end()
        yield remedy[start:], False

    def _complete(self, code: str, step: int) -> str:
        if not (command := _GAME_COMMAND.fullmatch(code)):
            return code
        verb, flags = command[1], command[2].split()
        if verb in _COPYING_VERBS and "--out" not in flags:
            beside = self.path.parent if self.path.name not in ("", "..") else self.path / ".."
            # Each step has a folder of its own, since a command refuses one that is taken.
            number = self.folders.setdefault((code, step), len(self.folders) + 1)
            name = f"{name_game(self.path)}-new{f'-{number}' if number > 1 else ''}"
            flags += ["--out", shell_quote((beside / name).as_posix())]
        return self.format(verb, *flags)


def write_report(
    path: Path, out: Path, request: ReportRequest, force: bool, progress: Progress
) -> tuple[Path, Result]:
    """Write the report, even of a game that can't be read, so that no older page says that all is well."""
    folder = _hide_home(find_game(path))
    request = replace(request, allow=list(map(_hide_home, request.allow)))
    game, findings = read_game_files(files := Folder(folder, request.allow, edition=request.edition))
    edition = files.editions.asked if files.editions.names else ""  # unless even game.yaml can't be read
    file = out if out.suffix.lower() == ".html" else out / name_game(folder) / edition / "report.html"
    if not (game or is_game(folder) or file.exists()):  # more likely a mistyped folder than a game
        raise ContentError(findings)
    facts = _gather_facts(game, request, progress) if game else _Facts(Result(folder, findings))
    index, analysis = CardIndex(facts.gallery), facts.analysis
    commands = _CommandWriter(folder, request.allow, edition)
    groups = group_findings(facts.result.findings, analysis or FullAnalysis(), index)
    advice = list(collect_advice(game, analysis, facts.played)) if game and analysis else []
    page = _render_page(
        commands,
        index,
        title=(game and game.title) or name_game(folder),
        stamp=make_stamp(file.name),
        result=facts.result,
        verdict=reach_verdict(game, analysis, groups, advice, index),
        groups=groups,
        findings_of=index_by_card(groups),
        checks=list(make_check_panels(analysis.outcomes if analysis else ())),
        balance=analysis.charts if analysis else (),
        simulation=game and facts.played and _make_simulation_section(game, facts.played, commands),
        makeup=facts.makeups,
        gallery=facts.gallery,
        missing=_explain_missing_sections(game, facts),
        source=game and _fingerprint_files(game),
        version=version("deckwright"),
        again=commands.format("report", *_list_flags(request, out)),
    )
    with nullcontext() if file == out else claim_output_folder(out, name_game(folder), folder, force):
        [written] = write_files(file.parent, [(file.name, page.encode("utf-8", "replace"))], force=force)
    return written, facts.result


def _list_flags(request: ReportRequest, out: Path) -> Iterator[str]:
    """Yield the flags that make the same report in the same place."""
    yield f"--games {request.games}"
    if request.players:
        yield f"--players {request.players}"
    yield f"--seed {request.seed}"
    if (out := _hide_home(out)) != Path("output"):
        place = shell_quote(out.as_posix())
        with suppress(ValueError, RuntimeError):  # from outside the home folder, only ~ can hide it
            place = f"~/{shell_quote(out.relative_to(Path.home()).as_posix())}"
        yield f"--out {place}"


def _hide_home(path: Path) -> Path:
    """Make a path in the home folder relative to here, so that a shared report doesn't name the account."""
    with suppress(OSError, RuntimeError):
        if path.is_relative_to(Path.home()) and Path.cwd().is_relative_to(Path.home().resolve()):
            # The last part stays as typed, since a link's own name is the name of its folder of outputs.
            return Path(os.path.relpath(path.parent.resolve() / path.name))
    return path


def _gather_facts(game: Game, request: ReportRequest, progress: Progress) -> _Facts:
    with start_analysis(game, request.seed) as finish_analysis:
        printout = lay_out(game, progress=progress)
        analysis = finish_analysis(progress)
    result = sum_up(game, printout.findings, analysis, printout.sources)
    gallery = list(draw_gallery(game, printout.decks, analysis or FullAnalysis(), progress))
    if analysis is None:
        return _Facts(result, gallery)
    played, why_unplayed = _try_simulating(game, request, progress)
    makeups = list(describe_makeups(game, printout.sources))
    return _Facts(result, gallery, analysis, played, why_unplayed, makeups)


def _try_simulating(game: Game, request: ReportRequest, progress: Progress) -> tuple[Record | None, str]:
    """Return the simulation's result, or else why there is none."""
    if not game.plugin.bots:
        return None, "Deckwright has no bots for this game's rules"
    if not request.games:
        return None, "`--games 0` turned it off"
    try:
        table = (request.games, request.players)
        return simulate(game, *table, seed=request.seed, jobs=request.jobs, progress=progress), ""
    except NothingToPlay as refusal:
        return None, f"the bots can't play yet. {str(refusal).rstrip('.')}"


def _explain_missing_sections(game: Game | None, facts: _Facts) -> dict[str, str]:
    """Return each section that is left out, with the reason."""
    if not (game and facts.analysis):
        left_out = (section for section in _SECTIONS if section != "cards" or not facts.gallery)
        return dict.fromkeys(left_out, "the errors in the game's files must be mended first")
    unknown = "Deckwright doesn't know this game's rules"
    if game.plugin.analyser:
        unknown = "its rules have nothing to measure"
    reasons = (
        "" if facts.analysis.outcomes else "game.yaml has no `checks` of your own",
        "" if facts.analysis.charts else unknown,
        facts.why_unplayed,
        "" if facts.makeups else "no deck's entries are pieces",
        "" if facts.gallery else "the game has no cards",
    )
    return {section: reason for section, reason in zip(_SECTIONS, reasons, strict=True) if reason}


def _make_simulation_section(game: Game, played: Record, commands: _CommandWriter) -> dict[str, Any]:
    flags = (f"--{key} {played[key]}" for key in ("games", "players", "seed"))
    return {
        "heading": simulation_charts.describe_simulation(played),
        "command": commands.format("simulate", *flags),
        "charts": simulation_charts.chart_simulation(played, game.plugin),
    }


def _fingerprint_files(game: Game) -> dict[str, Any]:
    """Return the files that were read, and a fingerprint of them all that ignores line ends."""
    names, digest = sorted(game.folder.opened), hashlib.sha256()
    for name in names:
        with suppress(Mistake):  # it has gone since
            data = game.folder.read_for_comparing(name)
            digest.update(name.encode("utf-8", "replace") + hashlib.sha256(data).digest())
    return {"files": names, "fingerprint": digest.hexdigest()[:10]}


def _render_page(commands: _CommandWriter, index: CardIndex, **content: Any) -> str:
    def place(at: Location) -> str:
        file = at.file.removeprefix(f"{commands.path.as_posix()}/")
        return file if at == Location(at.file) else f"{file}, {at.cell or f'line {at.line}'}"

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_make_printable,
    )
    environment.filters |= {"counted": counted, "listed": listed, "place": place}
    environment.filters["split_code"] = commands.split_code
    likely = simulation_charts.LIKELY_RANGE, simulation_charts.LIKELY_RANGE_MEANING
    environment.globals |= {
        "index": index,
        "plot_chart": _plot_chart,
        "likely": likely,
        "out_folders": commands.folders,
    }
    return environment.get_template("page.html").render(content, path=commands.path.as_posix())


def _make_printable(value: Any) -> Any:
    """Keep text from reordering what is round it. Markup that a template made is left alone."""
    if not isinstance(value, str) or hasattr(value, "__html__"):
        return value
    return "\n".join(map(printable, value.split("\n")))


def _plot_chart(chart: Chart) -> tuple[str, Any]:
    """Return the name of the macro that draws a chart, and what that takes."""
    if isinstance(chart, Bars):
        return "bars", plot_bars(chart)
    return ("dots", plot_dots(chart)) if isinstance(chart, Scatter) else ("table", chart)
