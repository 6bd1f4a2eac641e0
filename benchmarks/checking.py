"""`check` and `simulate`, as whole processes."""

import json
import shutil
import sys
from functools import partial
from pathlib import Path

import yaml

from benchmarks import games
from benchmarks.measure import EARLIER, Bench, deckwright, in_turns, timed
from deckwright.core.shipped import CONTENT

_DICTIONARIES = {
    "de": ("hunspell/de_DE.dic", "dict/ngerman"),
    "es": ("hunspell/es_ES.dic", "dict/spanish"),
    "fr": ("hunspell/fr_FR.dic", "dict/french"),
    "nl": ("hunspell/nl.dic", "dict/dutch"),
}
_WITHOUT_FORK = """
from deckwright.cli.main import main
from deckwright.core import processes
processes._can_fork = lambda: False
main()
"""
_OPEN_GRIDS = ("_??????" + "/???????" * 6, "____/_??_/_??_/____", "___/___/___")


def starters(bench: Bench) -> None:
    """The earlier release's starters, by that release and by this."""
    for command in (["check"], ["pdf", "--out", bench.scratch / "out-of-starters"]):
        for game in sorted((bench.earlier / "content").iterdir()):
            run, ratio = in_turns(
                partial(deckwright, *command, game), partial(bench.run_earlier, *command, game), 7
            )
            result = f"{run}; {ratio:.2f}× the time of {EARLIER}"
            bench.row(f"`{command[0]}`, the starter {game.name}", result, "0.55×", ratio <= 0.55)
    check = "check", bench.earlier / "content" / "dice-t"
    unforked = partial(timed, sys.executable, "-c", _WITHOUT_FORK, *check)
    run, ratio = in_turns(unforked, partial(bench.run_earlier, *check), 7)
    bench.row("`check` of dice-t, with no fork, as on Windows and macOS", f"{run}; {ratio:.2f}×")


def check(bench: Bench) -> None:
    run = deckwright("check", bench.dice_t, times=3)
    bench.row(
        "`check`, 50 random Dice-T cards",
        run,
        "4 s (aim 2 s), 500 MB",
        run.seconds < 4 and run.megabytes < 500,
    )
    run = deckwright("check", bench.tidbit, times=3)
    bench.row("`check`, 54 tiles and 8 themes", run, "2 s", run.seconds < 2)
    run = deckwright("check", games.dice_t(bench.scratch / "500", 500), "--format", "json", status=None)
    sampled = run.json["games"][0]["analysis"]["hands"]["sampled"]
    bench.row(f"`check`, 500 crosswords{' (hands sampled)' * sampled}", run, "60 s", run.seconds < 60)
    run = deckwright(
        "check", games.dice_t(bench.scratch / "open", 40, _OPEN_GRIDS), "--format", "json", status=None
    )
    undecided = sum(finding["code"] == "undecided" for finding in run.json["games"][0]["findings"])
    bench.row("`check`, with three very open grids", f"{run}; {undecided} undecided", "it ends")
    run = deckwright("check", games.dice_t(bench.scratch / "sixteen", 40, dice=16))
    bench.row("`check`, 50 cards and 16 dice", run)


def editions(bench: Bench) -> None:
    """1,000 cards in one language, and in five whose every text differs."""
    cards = json.loads((bench.cards / "cards.json").read_text())
    others = ("de", "fr", "es", "it")
    own = [
        card | {f"{key}_{each}": f"{card[key]} {each}" for each in others for key in ("name", "text")}
        for card in cards
    ]
    five = shutil.copytree(bench.cards, bench.scratch / "editions", ignore=shutil.ignore_patterns("*.json"))
    (five / "cards.yaml").write_text(yaml.dump(own, Dumper=yaml.CSafeDumper, sort_keys=False))
    with (five / "game.yaml").open("a") as settings:
        settings.write(yaml.dump({"editions": {each: {} for each in others}}))
    run, ratio = in_turns(partial(deckwright, "check", five), partial(deckwright, "check", bench.cards), 5)
    result = f"{run}; {ratio:.1f}× the time of one"
    bench.row("`check`, five editions of 1,000 cards", result, "5×", ratio <= 5)


def words(bench: Bench) -> None:
    """Debian's dictionaries and lists, where they are installed; and house rules at their slowest."""
    for language, names in _DICTIONARIES.items():
        for file in (Path("/usr/share", name) for name in names if Path("/usr/share", name).exists()):
            settings = f"language: {language}\nwords: {{file: {file}}}"
            game = games.under_rules(bench.scratch / file.name, settings)
            run = deckwright("check", game, "--allow", "/usr/share", status=None)
            bench.row(f"`check`, the starter's cards with `{file.name}`", run, "1 GB", run.megabytes < 1000)
    for hand, dice in ((4, 16), (5, 20)):
        run = deckwright("check", games.under_rules(bench.scratch / f"hand-{hand}", f"hand: {hand}", dice))
        within = run.seconds < 60 and run.megabytes < 1000
        bench.row(f"`check`, hands of {hand}, {dice} dice, groups, a wild face", run, "60 s, 1 GB", within)


def scale(bench: Bench) -> None:
    """Ten times the starter games' cards, checked and printed."""
    deckwright("generate", CONTENT / "dice-t", "--count", 420, "--out", bench.scratch / "dice-10")
    for name, large in (
        ("dice-t", bench.scratch / "dice-10"),
        ("tidbit", games.tidbit_times(bench.scratch / "tidbit-10", 10)),
    ):
        one, ten = (
            deckwright("pdf", game, "--out", bench.scratch / "out") for game in (CONTENT / name, large)
        )
        ratios = ten.seconds / one.seconds, ten.megabytes / one.megabytes
        bench.row(
            f"`pdf`, ten times the starter {name}",
            "{:.1f}× the time, {:.1f}× the memory".format(*ratios),
            "10×",
            max(ratios) <= 10,
        )


def simulate(bench: Bench) -> None:
    for name, game in (("random Dice-T cards", bench.dice_t), ("the starter Tidbit", CONTENT / "tidbit")):
        run = deckwright("simulate", game, "--games", 1000, "--players", 4)
        bench.row(f"1,000 four-player games, {name}", run, "about 15 s", run.seconds < 16)
