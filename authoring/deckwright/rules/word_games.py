"""What word games share: the `words` section of game.yaml, worksheets, pages of words, a chart of letters."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, product
from typing import NamedTuple

from deckwright.core.charts import Bar, Bars
from deckwright.core.findings import Finding, doubt, error, warning
from deckwright.core.located import Location, Map
from deckwright.core.pieces import Piece
from deckwright.core.wording import counted, listed, printable, quoted
from deckwright.rules.interface import Content, Record
from deckwright.words.folding import Folding
from deckwright.words.language import Language, find_language, list_languages
from deckwright.words.lexicon import is_english_word, read_offensive_words
from deckwright.words.lists import DICTIONARY_SIZE, WordList, read_word_list
from deckwright.words.source import WordSource

_SETTING_NEEDS = {"familiar_top": "familiar", "keep": "file", "min_score": "file"}

_WORDS_SAMPLED = 500  # of a list, to tell its language
_UNKNOWN_SHARE = 0.3  # of them, at most, in an English list. Other languages share many of its spellings
_SIGNS = 2  # of another language, such as its everyday words; or else
_ACCENTED_SHARE = 0.1  # of the words

# In characters. The layout shrinks its type until they fit, to about 9 points for a page this full.
_PAGE_SIZE, _HEADING_SIZE = 7_000, 300

_NOTABLE_GAP = 0.02  # of all letters, between supply and demand
_LETTERS_NAMED = 3


def read_game_language(content: Content) -> Language:
    """Return the language that game.yaml names."""
    return find_language(content.settings.get("language", ""))


def read_word_source(content: Content, folding: Folding, findings: list[Finding]) -> WordSource:
    """Read the `words` section and the files that it names."""
    settings, files = content.settings.section("words"), content.word_files

    def read(key: str, keep: Sequence[str] | None = None) -> WordList:
        return read_word_list(files[key], folding, findings, keep) if key in files else WordList()

    own = read("file", settings.get("keep", ()))
    # Whatever these two hold is meant, so nothing is left out: a name can be banned.
    familiar = read("familiar").sort_by_score() if "familiar" in files else None
    banned = read("ban_file")
    for key, other in _SETTING_NEEDS.items():
        if key in settings and other not in settings.places:
            message = f"{quoted(key)} does nothing without {quoted(other)}"
            remedy = "Add that, or remove it."
            findings.append(warning("unused-setting", settings.where_key(key), message, remedy))
    if "min_score" in settings and own.folded:
        own = _drop_low_scores(own, settings, findings)
    return WordSource(settings, folding, own, familiar, banned)


def _drop_low_scores(words: WordList, settings: Map, findings: list[Finding]) -> WordList:
    least, at = settings["min_score"], settings.where("min_score")
    if not words.scores:
        message = f'"min_score" does nothing, since {quoted(settings["file"])} has no scores'
        remedy = "Remove it, or write each line as word;score."
        findings.append(warning("unused-setting", at, message, remedy))
        return words
    kept = words.select([score is None or score >= least for score in words.scores])
    if not kept.folded:
        message = f"no word scores {least:g}; the best is {max(score or 0 for score in words.scores):g}"
        findings.append(error("out-of-range", at, message, "Lower it."))
    return kept


def check_word_source(content: Content, source: WordSource) -> list[Finding]:
    """Return warnings of how the list would mislead rules whose proofs and answers rest on it."""
    settings, language = content.settings.section("words"), source.folding.language
    whose = f"the words of {quoted(settings.get('file', ''))}"
    findings = check_language_is_named(content, source.own_list.typed, whose)
    if len(source.own_words) > DICTIONARY_SIZE and "familiar" not in settings.places:
        message = (
            f"all {len(source.own_words):,} words of {quoted(settings['file'])} count as familiar, "
            "so the odds flatter and the answers may be obscure"
        )
        remedy = "Name a list of everyday words, or a frequency list, under words: `familiar: FILE`."
        findings.append(warning("no-familiar-words", settings.where("file"), message, remedy))
    if source.familiar_list and (source.own_words or source.tier):
        named, found = len(set(source.familiar_list.folded)), len(source.familiar_words)
        if 2 * found < min(named, len(source.own_words) or named):
            message = (
                f"only {found:,} of the {counted(named, 'familiar word')} are in {source.name}; "
                "the rest are left out"
            )
            remedy = "Check that both lists are in the same language. To add words, use allow."
            findings.append(warning("left-out-words", settings.where("familiar"), message, remedy))
    at = content.settings.where("language")
    if not language.is_english and "file" not in settings.places:
        message = f"the game is in {language}, but its words are the built-in English ones"
        remedy = "Write `file: FILE` and no tier under words; or, for English, `accept: [wrong-language]`."
        findings.append(warning("wrong-language", at, message, remedy))
    if source.own_words and not read_offensive_words(language) and "ban_file" not in settings.places:
        message = f"there is no list of offensive words for {language}, so one may be printed as an answer"
        remedy = "List them in a file, and name it under words: `ban_file: FILE`."
        findings.append(warning("no-offensive-list", at, message, remedy))
    return findings


def check_language_is_named(content: Content, typed: Sequence[str], whose: str) -> list[Finding]:
    """Ask for `language` if many of the words aren't English, and they show signs of another language.

    Being unknown isn't enough, since so are dinosaurs, and the made-up words of a phonics lesson.
    """
    if "language" in content.settings.places:
        return []
    sample = [word.lower() for word in typed[:: 1 + len(typed) // _WORDS_SAMPLED]]
    english = Folding()
    unknown = [word for word in sample if not is_english_word(english.fold(word.split()[-1]))]
    if len(unknown) <= _UNKNOWN_SHARE * len(sample):
        return []
    words = {word.lower() for word in typed}
    offensive = {each: set(unknown).intersection(read_offensive_words(each)) for each in list_languages()}
    signs = {each: len(words & {*each.telltale_words.split(), *rude}) for each, rude in offensive.items()}
    likeliest = max(signs, key=signs.__getitem__)
    # English borrows é, as in café, and for the steps of ballet.
    accented = [word for word in unknown if any(c.isalpha() and not c.isascii() and c != "é" for c in word)]
    has_its_words = signs[likeliest] >= (_SIGNS - 1 if accented else _SIGNS)
    is_mostly_unknown = 2 * len(unknown) > len(sample)
    has_its_letters = is_mostly_unknown and len(accented) >= max(_SIGNS, _ACCENTED_SHARE * len(sample))
    is_translated = "labels" in content.settings and not any(offensive.values())  # by hand, and safely
    if is_translated or not (has_its_words or has_its_letters):
        return []
    code = likeliest.code if signs[likeliest] >= _SIGNS else "CODE"
    examples = [word for word in unknown if not any(word in rude for rude in offensive.values())]
    message = (
        f"{whose} don't look English ({printable(', '.join(examples[:3]))}), but the game names no language"
    )
    remedy = (
        f"Write `language: {code}` in game.yaml, so that its letters count rightly and its offensive words "
        "are never printed. For English, write `language: en`."
    )
    return [doubt("no-language", content.settings.where("words"), message, remedy)]


class WordSection(NamedTuple):
    """Some words to print under one heading."""

    fields: Record  # of its heading
    words: Sequence[str]
    at: Location


def paginate_words(label: str, sections: Iterable[WordSection]) -> list[Piece]:
    """Return `word-page` pieces with that label on top. Only a section longer than a page is split."""
    pages: list[Piece] = []
    room = 0
    for section in (part for whole in sections for part in _split_section(whole)):
        size = _HEADING_SIZE + sum(len(word) + 2 for word in section.words)
        if size > room:
            on_page: list[Record] = []
            fields = {"label": label, "sections": on_page}
            pages.append(Piece(f"{label}-{len(pages) + 1}", fields, section.at, front="word-page"))
            room = _PAGE_SIZE
        on_page.append(section.fields | {"words": ", ".join(section.words)})
        room -= size
    return pages


def _split_section(section: WordSection) -> Iterator[WordSection]:
    start = size = 0
    for index, word in enumerate(section.words):
        size += len(word) + 2
        if size > _PAGE_SIZE - _HEADING_SIZE:
            yield section._replace(words=section.words[start:index])
            start, size = index, len(word) + 2
    yield section._replace(words=section.words[start:])


def make_word_list_pages(source: WordSource, at: Location) -> list[Piece]:
    """Return pages of the designer's own list, by length, which is how a word is looked for."""
    sections = (
        WordSection({"name": "", "length": length}, source.sort_spellings(list(words)), at)
        for length, words in groupby(sorted(source.listed, key=len), key=len)
    )
    return paginate_words("word_list", sections)


def make_worksheet_pages(common: Record, sheets: list[list[Record]], at: Location) -> list[Piece]:
    """Return a page for each sheet of puzzles, and then a key for each. All have the `common` fields."""
    pages = []
    for name, (number, puzzles) in product(("worksheet", "key"), enumerate(sheets, 1)):
        fields = common | {"number": number, "key": name == "key", "puzzles": puzzles}
        pages.append(Piece(f"{name}-{number}", fields, at, front="worksheet-page"))
    return pages


def chart_letter_supply(letters: Mapping[str, tuple[float, float]], pieces: str, words: str) -> Bars:
    """Chart each letter's two shares: of the letters on the `pieces`, and of those in the `words`."""
    gaps = sorted((supply - demand, letter) for letter, (supply, demand) in letters.items())
    remarks = []
    if short := [letter for gap, letter in gaps if gap < -_NOTABLE_GAP]:
        remarks.append(f"are short of {listed(short[:_LETTERS_NAMED])}")
    if spare := [letter for gap, letter in reversed(gaps) if gap > _NOTABLE_GAP]:
        remarks.append(f"have {listed(spare[:_LETTERS_NAMED])} to spare")
    conclusion = f"The {pieces} {', and '.join(remarks) or 'have about the letters that are needed'}."
    terms = {
        "Supply": f"The letter's share of those on the {pieces}.",
        "Demand": f"Its share of those in {words}.",
    }
    bars = tuple(Bar(letter, shares) for letter, shares in letters.items())
    return Bars("Letter supply against demand", tuple(terms), bars, conclusion=conclusion, terms=terms)
