"""How long a designer waits: for --help, for a saved card to show, and for one edited in the preview."""

import json
import re
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks import games
from benchmarks.measure import Bench, deckwright

_EDITS = 9
_LARGE = 900  # pixels along the longer side of the piece that is open
_PAUSE = 0.3  # seconds from one picture to the next edit, as in typing: the last one's work is still going on


def desk(bench: Bench) -> None:
    run = deckwright("--help", times=7)
    bench.row("`--help`", run, "about 0.2 s", run.seconds < 0.25)
    dice, tiles, plain, many = (
        bench.scratch / "desk" / name for name in ("dice-t", "tidbit", "plain", "many")
    )
    for folder in (dice, tiles, plain):
        deckwright("new", folder, "--from", folder.name)
    games.plain(many, 1000)
    # Each save comes while the last one's analysis is still running.
    edits = [f"points: {points}" for points in range(11, 20)]
    time_preview(bench, "`preview`: from a save to the card's new picture", dice, r"points: \d+", edits)
    time_edit(bench, "From an edit in the page to its picture: a Dice-T card", dice, "cards", "points")
    time_edit(bench, "The same, a Tidbit theme", tiles, "themes", "hint")
    time_edit(bench, "The same, one of 1,000 cards", many, "cards", "name")
    time_edit(bench, "The same, a shape's `x`", plain, "cards", "x", lambda page: page.shapes()[0]["key"])
    colour = "#{}8040".format
    time_edit(
        bench,
        "The same, a colour of the game",
        plain,
        "cards",
        "meadow",
        lambda _: "settings/colours",
        colour,
    )
    rest = (plain / "rules.md").read_text("utf-8").split("\n")[1:]
    time_edit(
        bench,
        "The same, a rulebook's text",
        plain,
        "rules",
        "text",
        lambda _: "prose/rules",
        lambda n: [f"# {n}", *rest],
    )


class Page:
    """Asks what the preview's page does, in the same order."""

    def __init__(self, url: str, deck: str) -> None:
        self.url, self.token = url.split("?token=")
        self.deck, self.opener = deck, build_opener(ProxyHandler({}))
        self.view = json.loads(self.get("view"))

    def get(self, path: str, body: bytes | None = None, **headers: str) -> bytes:
        headers["Authorization"] = f"Bearer {self.token}"
        with self.opener.open(Request(self.url + path, body, headers), timeout=120) as reply:
            return reply.read()

    def edit(self, **asked: object) -> dict:
        return json.loads(self.get("edit", json.dumps(asked).encode(), Origin=self.url.rstrip("/")))

    @property
    def first(self) -> dict:
        return next(deck for deck in self.view["decks"] if deck["name"] == self.deck)["pieces"][0]

    def shapes(self) -> list[dict]:
        """Those of the first piece's front, which is then open."""
        return json.loads(self.get("shapes?" + urlencode({"piece": self.first["key"]})))["layouts"][0][
            "shapes"
        ]

    def wait_after(self, change: Callable[[], object], dpi: int = 150) -> float:
        """Until it has the first piece's new picture."""
        old, start = self.first["front"], time.perf_counter()
        change()
        while self.first["front"] == old:
            self.view = json.loads(self.get(f"view?after={self.view['version']}"))
        self.get(f"face/{self.first['front']}.png?dpi={dpi}")
        return time.perf_counter() - start


@contextmanager
def previewing(game: Path, deck: str) -> Iterator[Page]:
    command = [sys.executable, "-m", "deckwright", "preview", game, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield Page(re.search(r"http://\S+", server.stdout.readline())[0], deck)
        finally:
            server.send_signal(signal.SIGINT)


def time_preview(bench: Bench, measure: str, game: Path, pattern: str, edits: list[str]) -> None:
    """From writing each edit of the first card to having its new picture."""
    cards = game / "cards.yaml"

    def saving(edit: str) -> Callable[[], object]:
        return lambda: cards.write_text(re.sub(pattern, edit, cards.read_text(), count=1))

    with previewing(game, "cards") as page:
        _row(bench, measure, [page.wait_after(saving(edit)) for edit in edits], 0.5)


def time_edit(
    bench: Bench,
    measure: str,
    game: Path,
    deck: str,
    heading: str,
    find_key: Callable[[Page], str] = lambda page: page.first["entry"],
    make_value: Callable[[int], object] = str,
) -> None:
    """From sending each edit of a field to having the large picture of the first piece, which is open."""
    with previewing(game, deck) as page:
        dpi = round(
            _LARGE * 25.4 / max(next(each for each in page.view["decks"] if each["name"] == deck)["size"])
        )

        def editing(value: object) -> Callable[[], object]:
            page.shapes()
            page.get("offers")
            key = find_key(page)
            fields = json.loads(page.get("form?" + urlencode({"key": key})))["fields"]
            was = next(each["value"] for each in fields if each["heading"] == heading)
            time.sleep(_PAUSE)
            return lambda: page.edit(do="set", key=key, heading=heading, was=was, value=value)

        _row(bench, measure, [page.wait_after(editing(make_value(21 + n)), dpi) for n in range(_EDITS)], 0.3)


def _row(bench: Bench, measure: str, waits: list[float], target: float) -> None:
    wait = statistics.median(waits)
    bench.row(measure, f"{wait:.2f} s, at worst {max(waits):.2f} s", f"{target} s", wait < target)
