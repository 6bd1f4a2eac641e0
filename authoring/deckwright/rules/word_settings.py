"""The `words` section of game.yaml, for the rules that have one."""

from deckwright.core.findings import Finding, error, warning
from deckwright.core.located import Map
from deckwright.core.wording import counted, quoted
from deckwright.languages.language import Language, language_of
from deckwright.rules.interface import Content
from deckwright.words.folding import Folding
from deckwright.words.left_out import DICTIONARY
from deckwright.words.lexicon import offensive_in
from deckwright.words.lists import WordList, read_word_list
from deckwright.words.source import WordSource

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
