"""Arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


class Format(StrEnum):
    text = "text"
    json = "json"


class FindingsFormat(StrEnum):
    text = "text"
    json = "json"
    github = "github"
    sarif = "sarif"
    junit = "junit"


OneGame = Annotated[Path, Argument(metavar="GAME", help="The game's folder.", show_default=False)]
Games = Annotated[
    list[Path] | None,
    Argument(
        metavar="[GAME]...", help="Games' folders. By default this folder, or else each game in content/."
    ),
]
Allow = Annotated[
    list[Path] | None, Option("--allow", metavar="DIR", help="Let the game read files from this folder too.")
]
Seed = Annotated[int, Option(min=0, max=2**31, metavar="N", help="The same seed gives the same result.")]
Shown = Annotated[Format, Option("--format", help="With json, nothing else goes to standard output.")]
Out = Annotated[Path, Option(metavar="DIR", help="Where to write.")]
Force = Annotated[bool, Option("--force", help="Replace files in the way that Deckwright didn't write.")]
Paper = Annotated[
    str | None, Option(metavar="SIZE", help="a4, letter, legal, a3, or a size such as 200x280mm.")
]
Card = Annotated[
    str | None,
    Option("--card", metavar="SIZE", help="poker, bridge, mini, square, tarot, or a size such as 70x120mm."),
]
Backs = Annotated[str | None, Option(metavar="HOW", help="long-edge, short-edge, fold or none.")]
Bleed = Annotated[str | None, Option(metavar="LENGTH", help="Artwork past each cut, such as 3mm.")]
