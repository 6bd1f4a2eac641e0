"""How long a designer waits: for --help, and for a saved card to show."""

import json
import re
import signal
import statistics
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from benchmarks.measure import Bench, deckwright


def desk(bench: Bench) -> None:
    run = deckwright("--help", times=7)
    bench.row("`--help`", bench.cost(run), "about 0.2 s", run.seconds < 0.25)
    deckwright("new", game := bench.scratch / "watched", "--from", "dice-t")
    # Each save comes while the last one's analysis is still running.
    edits = [f"points: {points}" for points in range(11, 20)]
    time_preview(bench, "`preview`: from a save to the card's new picture", game, r"points: \d+", edits)


def time_preview(bench: Bench, measure: str, game: Path, pattern: str, edits: list[str]) -> None:
    """From writing each edit of the first card to having its new picture."""
    cards, opener, waits = game / "cards.yaml", build_opener(ProxyHandler({})), []
    with subprocess.Popen(
        [sys.executable, "-m", "deckwright", "preview", game, "--port", "0"],
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            url = re.search(r"http://\S+/", server.stdout.readline())[0]

            def get(path: str) -> bytes:
                with opener.open(url + path, timeout=120) as reply:
                    return reply.read()

            def first_card(view: dict) -> str:
                return next(deck for deck in view["decks"] if deck["name"] == "cards")["pieces"][0]["front"]

            view = json.loads(get("view"))
            for edit in edits:
                old, start = first_card(view), time.perf_counter()
                cards.write_text(re.sub(pattern, edit, cards.read_text(), count=1))
                while first_card(view) == old:
                    view = json.loads(get(f"view?after={view['version']}"))
                get(f"face/{first_card(view)}.png")
                waits.append(time.perf_counter() - start)
        finally:
            server.send_signal(signal.SIGINT)
    wait = statistics.median(waits)
    bench.row(measure, f"{wait:.2f} s, at worst {max(waits):.2f} s", "0.5 s", wait < 0.5)
