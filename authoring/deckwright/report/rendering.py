"""The report's templates, filled in."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from deckwright.core.charts import Bars, Chart, Scatter
from deckwright.core.located import Location
from deckwright.core.wording import counted, listed, printable
from deckwright.report.commands import Commands
from deckwright.report.gallery import Links
from deckwright.report.plots import bar_plot, dot_plot
from deckwright.rules.simulation_charts import LIKELY, LIKELY_MEANS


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
