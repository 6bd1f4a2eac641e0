"""The `words` section of game.yaml, for the rules that have one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from deckwright.core.charts import Bar, Bars
from deckwright.core.findings import Finding, error, warning
from deckwright.core.located import Location, Map
from deckwright.core.pieces import Piece
from deckwright.core.wording import counted, listed, quoted
from deckwright.rules.interface import Content, Record
from deckwright.words.folding import BUILT_IN, Folding
from deckwright.words.language import Language, language_of
from deckwright.words.lexicon import offensive_in
from deckwright.words.lists import DICTIONARY, WordList, read_word_list
from deckwright.words.source import WordSource

# --- The letters that a word game's pieces have, against those that its words need.

_WORTH_SAYING = 0.02  # of all letters, between supply and demand
_NAMED = 3


def supply_chart(letters: Mapping[str, tuple[float, float]], pieces: str, words: str) -> Bars:
    """Each letter comes with its share of those on the `pieces`, and of those in the `words`."""
    gaps = sorted((has - needs, letter) for letter, (has, needs) in letters.items())
    short = [letter for gap, letter in gaps if gap < -_WORTH_SAYING][:_NAMED]
    spare = [letter for gap, letter in gaps[::-1] if gap > _WORTH_SAYING][:_NAMED]
    sides = [f"are short of {listed(short)}"] * bool(short) + [f"have {listed(spare)} to spare"] * bool(spare)
    conclusion = f"The {pieces} {', and '.join(sides) or 'have about the letters that are needed'}."
    terms = {
        "Supply": f"The letter's share of those on the {pieces}.",
        "Demand": f"Its share of those in {words}.",
    }
    bars = tuple(Bar(letter, shares) for letter, shares in letters.items())
    return Bars("Letter supply against demand", tuple(terms), bars, conclusion=conclusion, terms=terms)


# --- Lists of words, parted into pages for the common layout `word-page`.

# In characters. The layout shrinks its type until they fit, to about 9 points for a page this full.
_PAGE, _HEADING = 7_000, 300


class Section(NamedTuple):
    fields: Record  # of its heading
    words: Sequence[str]
    at: Location


def word_pages(name: str, sections: Iterable[Section]) -> list[Piece]:
    """`name` is that of the label at their top. A section is parted only if it is longer than a page."""
    pages: list[list[Section]] = []
    room = 0
    for part in (part for section in sections for part in _parts(section)):
        if (size := _HEADING + sum(len(word) + 2 for word in part.words)) > room:
            pages, room = [*pages, []], _PAGE
        pages[-1].append(part)
        room -= size
    return [
        Piece(
            f"{name}-{number}",
            {"label": name, "sections": [part.fields | {"words": ", ".join(part.words)} for part in page]},
            page[0].at,
            front="word-page",
        )
        for number, page in enumerate(pages, 1)
    ]


def own_list_pages(source: WordSource, at: Location) -> list[Piece]:
    """By length, which is how a word is looked for."""
    by_length = groupby(sorted(source.listed, key=len), key=len)
    return word_pages(
        "word_list",
        (Section({"name": "", "length": n}, source.in_order(list(words)), at) for n, words in by_length),
    )


def prints_anywhere(source: WordSource) -> bool:
    """Whether the list is short, and needs only the built-in fonts: then printing it unasked can't fail."""
    return bool(source.to_cover) and all(map(BUILT_IN.fullmatch, source.in_order(source.listed)))


def _parts(section: Section) -> Iterator[Section]:
    start = size = 0
    for place, word in enumerate(section.words):
        if (size := size + len(word) + 2) > _PAGE - _HEADING:
            yield section._replace(words=section.words[start:place])
            start, size = place, len(word) + 2
    yield section._replace(words=section.words[start:])


# --- The `words` section of game.yaml, for the rules that have one.

_NEEDS = {"familiar_top": "familiar", "keep": "file", "min_score": "file"}


def game_language(content: Content) -> Language:
    return language_of(content.settings.get("language", ""))


def word_source(content: Content, folding: Folding, findings: list[Finding]) -> WordSource:
    settings, files = content.settings.section("words"), content.word_files
    own = (
        read_word_list(files["file"], folding, findings, settings.get("keep", ()))
        if "file" in files
        else WordList()
    )
    # Whatever these two hold is meant: a name can be banned.
    known, unwanted = (
        read_word_list(files[key], folding, findings) if key in files else None
        for key in ("familiar", "ban_file")
    )
    for key, other in _NEEDS.items():
        if key in settings and other not in settings.places:
            message = f"{quoted(key)} does nothing without {quoted(other)}"
            findings.append(
                warning("unused-setting", settings.where_key(key), message, "Add that, or remove it.")
            )
    if "min_score" in settings and own.folded:
        own = _scoring(own, settings, findings)
    return WordSource(settings, folding, own, known and known.commonest_first(), unwanted or WordList())


def _scoring(words: WordList, settings: Map, findings: list[Finding]) -> WordList:
    least, at = settings["min_score"], settings.where("min_score")
    if not words.scores:
        message = f'"min_score" does nothing, since {quoted(settings["file"])} has no scores'
        findings.append(
            warning("unused-setting", at, message, "Remove it, or write each line as word;score.")
        )
        return words
    kept = words.only([score is None or score >= least for score in words.scores])
    if not kept.folded:
        best = max(score or 0 for score in words.scores)
        findings.append(
            error("out-of-range", at, f"no word scores {least:g}; the best is {best:g}", "Lower it.")
        )
    return kept


def about_words(content: Content, source: WordSource) -> list[Finding]:
    """For rules whose proofs and answers rest on the list: where it would mislead them."""
    settings, language, findings = content.settings.section("words"), source.folding.language, []
    if len(source.supplied) > DICTIONARY and "familiar" not in settings.places:
        message = (
            f"all {len(source.supplied):,} words of {quoted(settings['file'])} count as familiar, "
            "so the odds flatter and the answers may be obscure"
        )
        remedy = "Name a list of everyday words, or a frequency list, under words: `familiar: FILE`."
        findings.append(warning("no-familiar-words", settings.where("file"), message, remedy))
    named = len(set(source.known.folded)) if source.known and (source.supplied or source.tier) else 0
    if 2 * len(source.named_familiar) < min(named, len(source.supplied) or named):
        message = (
            f"only {len(source.named_familiar):,} of the {counted(named, 'familiar word')} "
            f"are in {source.name}; the rest are left out"
        )
        remedy = "Check that both lists are in the same language. To add words, use allow."
        findings.append(warning("left-out-words", settings.where("familiar"), message, remedy))
    at = content.settings.where("language")
    if not language.english and "file" not in settings.places:
        message = f"the game is in {language}, but its words are the built-in English ones"
        remedy = "Write `file: FILE` and no tier under words; or, for English, `accept: [wrong-language]`."
        findings.append(warning("wrong-language", at, message, remedy))
    if source.supplied and not offensive_in(language) and "ban_file" not in settings.places:
        message = f"there is no list of offensive words for {language}, so one may be printed as an answer"
        remedy = "List them in a file, and name it under words: `ban_file: FILE`."
        findings.append(warning("no-offensive-list", at, message, remedy))
    return findings
