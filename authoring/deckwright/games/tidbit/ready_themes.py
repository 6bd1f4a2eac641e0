"""The themes that come with Deckwright: adding them to a game, and borrowing their words for a thin list."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

from deckwright.core.errors import UsageError
from deckwright.core.located import copy_with
from deckwright.core.shipped import CONTENT
from deckwright.core.tasks import Progress
from deckwright.core.wording import counted, listed, quoted
from deckwright.games.tidbit.model import Theme, Tidbit, normalise_name
from deckwright.rules.common import read_set
from deckwright.rules.interface import Options, Record, Redesign
from deckwright.words.folding import Folding
from deckwright.words.plurals import make_singulars

_FILES = (*sorted(Path(__file__).with_name("themes").glob("*.yaml")), CONTENT / "tidbit" / "themes.yaml")
_SMALL_WORDS = frozenset({"a", "and", "at", "for", "in", "it", "on", "that", "the", "to", "with"})
# Shares of a theme's words: some ready theme must have the first, and others with the second have a say.
_CLOSEST_SHARE, _RELATED_SHARE = 0.6, 0.4
_FEWEST_SHARED = 3  # words
_AGREEMENT = 0.6  # of the related themes, by weight, must have a word before it is offered
_FOLDING = Folding()


def load_ready_themes(game: Tidbit) -> list[Record]:
    """Return the entries of every ready theme, and then the starter's."""
    return [theme for file in _FILES for theme in game.read_shipped(file)]


def _split_name(name: str) -> list[str]:
    """Return the words of a name as they are compared: "Valentine's Day" gives valentine and day."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", name.casefold()))
    return [word.removesuffix("s") for word in words if word not in _SMALL_WORDS]


def _find_by_name(game: Tidbit, name: str) -> list[Record]:
    """Return the ready theme of that name, or else those that have all of its words in theirs."""
    words = _split_name(name)
    alike = [
        each for each in load_ready_themes(game) if words and set(words) <= set(_split_name(each["name"]))
    ]
    return [each for each in alike if _split_name(each["name"]) == words] or alike


def add_themes(game: Tidbit, options: Options, seed: int, progress: Progress) -> Redesign:
    """Add the ready themes that `--themes` names. One that the game has gets the words that it lacks."""
    if not game.folding.language.is_english:
        raise UsageError(f"The ready themes are in English, and this game is in {game.folding.language}.")
    if not options["themes"]:
        raise UsageError(f"Name the themes to add, as in --themes pirates,christmas. {_list_names(game)}")
    records: list[Record] = list(game.theme_records)
    places = {normalise_name(record["name"]): place for place, record in enumerate(records)}
    in_set, notes = read_set(options), []
    for ready in {
        each["name"]: each for each in (_require_theme(game, name) for name in options["themes"])
    }.values():
        name, words = quoted(ready["name"]), _apply_bans(game, ready["words"])
        if (place := places.get(normalise_name(ready["name"]))) is None:
            records.append(ready | {"words": words} | in_set)
            notes.append(f"Added {name}, with {counted(len(words), 'word')}.")
            continue
        record = game.theme_records[place]
        own = record.get("words") or []
        known = set(map(game.folding.fold, own))
        new = [word for word in words if game.folding.fold(word) not in known]
        records[place] = copy_with(record, words=[*own, *new])
        notes.append(f"The game has {name} already, which gains {counted(len(new), 'word')}.")
        if in_set and record.get("set") != in_set["set"]:
            notes[-1] += " It isn't moved into the set."
        if record.get("count") == 0:
            notes[-1] += " Its count is 0, so it doesn't print."
    before, after = (_count_entries(each) for each in (list(game.theme_records), records))
    return Redesign({"themes": records}, before, after, notes)


def _apply_bans(game: Tidbit, words: list[str]) -> list[str]:
    """Return ready words as this game allows them: none that it bans, and singular if it bans plurals."""
    words = words if game.plurals else make_singulars(words, game.folding.language)
    return [word for word in dict.fromkeys(words) if game.folding.fold(word) not in game.source.banned]


def _require_theme(game: Tidbit, name: str) -> Record:
    """Return the one ready theme that a name stands for. Raises UsageError if there are none, or several."""
    found = _find_by_name(game, name)
    if len(found) > 1:
        names = listed([quoted(each["name"]) for each in found], "or")
        raise UsageError(f"--themes: {quoted(name)} could be {names}.")
    if not found:
        raise UsageError(f"--themes: no ready theme is called {quoted(name)}. {_list_names(game)}")
    return found[0]


def _list_names(game: Tidbit) -> str:
    names = (each["name"] for each in load_ready_themes(game) if each["name"] not in game.themes_by_name)
    return f"Give any word of one of these names: {', '.join(sorted(names))}."


def _count_entries(records: list[Record]) -> dict[str, float]:
    return {"themes": len(records), "words": sum(len(each.get("words") or ()) for each in records)}


def find_related_words(game: Tidbit, theme: Theme) -> tuple[list[str], list[str]]:
    """Return the names of the ready themes that are like this one, and their words that it lacks.

    Where several are, a word must be in most of them: farm animals get neither GIRAFFE nor TRACTOR.
    """
    if not game.folding.language.is_english:
        return [], []
    own = {_make_key(theme.spelling[word]) for word in theme.listed}
    ready = {each["name"]: _index_words(tuple(each["words"])) for each in load_ready_themes(game)}
    weights = _weigh_themes(ready, theme.name, own)
    scores, typed = Counter[str](), dict[str, str]()
    for name, weight in weights.items():
        scores.update(dict.fromkeys(ready[name], weight))
        typed |= ready[name]
    least = _AGREEMENT * sum(weights.values())
    words = [typed[key] for key, score in scores.items() if score >= least and key not in own]
    single_words = _apply_bans(game, list(filter(str.isalpha, words)))
    return sorted(weights, key=lambda name: -weights[name]), single_words


def _weigh_themes(ready: dict[str, dict[str, str]], name: str, keys: set[str]) -> dict[str, int]:
    """Return how much say each ready theme has for a theme: by its name, or else by the words shared."""
    if twins := [each for each in ready if _split_name(each) == _split_name(name)]:
        return {twins[0]: 1}
    shared = {each: len(keys & words.keys()) for each, words in ready.items()}
    if max(shared.values()) < max(_FEWEST_SHARED, _CLOSEST_SHARE * len(keys)):
        return {}
    return {each: count**2 for each, count in shared.items() if count >= _RELATED_SHARE * len(keys)}


@cache
def _index_words(words: tuple[str, ...]) -> dict[str, str]:
    """Return a ready theme's words by their keys."""
    return {_make_key(word): word for word in words}


def _make_key(typed: str) -> str:
    """Return the same text for a word and, nearly always, its plural."""
    return _FOLDING.fold(typed).removesuffix("S")
