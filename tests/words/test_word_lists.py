"""Word lists as they are found."""

import random
import subprocess
from itertools import product
from pathlib import Path

import pytest

import deckwright
from deckwright.core import limits
from deckwright.words import lists
from support import found, page_texts, run

SETTINGS = "format: 1\nrules: dice-t\ntitle: T\nhand: 1\n"
FILES = {
    "cards.yaml": "- {id: a, points: 2, grid: ___, count: 12}",
    "dice.yaml": "- {faces: '??????', count: 4}",
}
AFFIXES = """
    SET ISO8859-15
    # a comment
    NEEDAFFIX n
    FORBIDDENWORD f
    ONLYINCOMPOUND o
    CIRCUMFIX c
    PFX U Y 1
    PFX U 0 un .
    PFX G Y 1
    PFX G 0 ge/c .
    PFX L Y 1
    PFX L 0 l' [aeiou]
    SFX S Y 3
    SFX S y ies [^aeiou]y
    SFX S 0 s [aeiou]y
    SFX S 0 s [^y]
    SFX R N 1
    SFX R 0 er/S .
    SFX T Y 1
    SFX T en t/cG en
"""
STEMS = "9\n\ta note\npony/S\nday/S\ntie/US po:verb\npack/UR\nœuf/LS\nsagen/T\nalga/nS\ndays/f\nfugen/o\n"
FORMS = "pony ponies day tie ties untie unties pack unpack packer packers œuf œufs sagen gesagt algas"


@pytest.fixture
def listed(game):
    """A game with this list. `words` are more keys of that section, and `more` other lines of game.yaml."""

    def make(text, words="", more="", name="words.txt", **files):
        own = {"game.yaml": f"{SETTINGS}words: {{file: {name}, {words}}}\n{more}", name: text}
        return game(files=FILES | own | {key.replace("_", "."): value for key, value in files.items()})

    return make


def typed(folder):
    return set(deckwright.load(folder).model.source.own_list.typed)


def lexicon(folder):
    words = deckwright.load(folder).model.words.lexicon
    return sorted(words.familiar), sorted(words.obscure)


@pytest.mark.parametrize(("keep", "kept"), [("", ""), ("abbreviations", "g dag"), ("acronyms", "chefIn")])
def test_a_dictionarys_symbols_and_the_acronyms_that_it_makes_are_left_out(listed, keep, kept):
    affixes = "KEEPCASE k\nNOSUGGEST n\nPFX U Y 1\nPFX U 0 da .\nSFX I Y 1\nSFX I 0 In .\n"
    folder = listed("4\ng/Ukn\nmai/k\nzut/n\nchef/I\n", f"keep: [{keep}]", name="x.dic", x_aff=affixes)
    assert typed(folder) == {"mai", "zut", "chef", *kept.split()}


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("iso8859-15", "\n"), ("iso8859-15", "\r\n"), ("utf-8-sig", "\n")]
)
def test_a_dictionary_gives_the_forms_of_its_affixes(listed, encoding, line_end):
    stems, affixes = (
        text.replace("    ", "").replace("\n", line_end).encode(encoding) for text in (STEMS, AFFIXES)
    )
    folder = listed(stems, name="x.dic", x_aff=affixes)
    assert typed(folder) == set(FORMS.split())
    [finding] = deckwright.check(folder).findings
    assert (finding.code, finding.line) == ("left-out-words", 10)
    assert finding.message.startswith("2 of its 9 lines are left out: 2 forms for compounds only")


@pytest.mark.parametrize(
    ("affixes", "flags"),
    [
        ("FLAG long\nSFX Aa Y 1\nSFX Aa 0 s .\nSFX aB Y 1\nSFX aB 0 x .", "AaBb"),
        ("FLAG num\nSFX 12 Y 1\nSFX 12 0 s .\nSFX 1 Y 1\nSFX 1 0 x .", "7,12"),
        ("SET UTF-8\nFLAG UTF-8\nSFX é Y 1\nSFX é 0 s\nSFX è Y 1\nSFX è 0 x", "é"),
        ("AF 2\nAF X # 1\nAF S # 2\nSFX S Y 1\nSFX S 0 s .\nSFX X Y 1\nSFX X 0 x .", "2"),
        ("NEEDAFFIX n\nPFX P Y 1\nPFX P 0 0/S .\nSFX S Y 1\nSFX S 0 s .", "Pn"),
    ],
)
def test_each_way_of_writing_flags(listed, affixes, flags):
    assert typed(listed(f"1\ncat/{flags}\n", name="x.dic", x_aff=affixes)) == {"cat", "cats"}


def test_a_dictionary_without_affixes_gives_its_stems_and_a_large_one_says_so(listed, monkeypatch):
    folder = listed("3\nHut/EPST\nRad/EPST\nTee/S\n", name="x.dic")
    assert (typed(folder), found(deckwright.check(folder))) == ({"Hut", "Rad", "Tee"}, [])
    monkeypatch.setattr(lists, "DICTIONARY_SIZE", 2)
    assert found(deckwright.check(folder)) == [("missing-affixes", "x.dic", 1)]


@pytest.mark.parametrize(
    ("name", "affixes", "fault"),
    [
        ("x.dic", "\nSET ISCII-DEVANAGARI", ("bad-encoding", "x.aff", 2)),
        ("x.dic", "SET UTF-8", ("bad-encoding", "x.dic", 3)),
        ("x.aff", "SET UTF-8", ("bad-value", "game.yaml", 5)),
    ],
)
def test_a_dictionary_that_cannot_be_read(listed, name, affixes, fault):
    assert fault in found(deckwright.check(listed(b"2\ncat\ncaf\xe9\n", name=name, x_aff=affixes)))


@pytest.mark.parametrize("limit", ["WORD_FILE_LINES", "AFFIX_STEPS"])
def test_affixes_that_make_too_much_are_refused(listed, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 14)
    folder = listed(STEMS, name="x.dic", x_aff=AFFIXES)
    assert ("limit", "x.dic", 1) in found(deckwright.check(folder))


THREES = ["".join(letters) for letters in product("abcdefghij", repeat=3)]
MANY_FLAGS = ",".join(map(str, range(2, 1000)))


@pytest.mark.parametrize(
    ("limit", "affixes", "stems"),
    [
        ("AFFIX_STEPS", f"FLAG num\nAF 1\nAF {MANY_FLAGS}", "A1/1\n" * 20),  # though they are left out
        ("AFFIX_STEPS", f"FLAG num\nSFX 1 0 s/{MANY_FLAGS} .", "cat/1\n" * 200),
        ("AFFIX_LETTERS", "".join(f"SFX A 0 {each} .\n" for each in THREES), "cat/A\ndog/A"),
        ("AFFIX_CONDITIONS", "".join(f"SFX A 0 s [{each}]{'.' * 9}\n" for each in THREES), "cat/A"),
    ],
    ids=["an alias's flags", "an affix's flags", "letters", "conditions"],
)
def test_flags_letters_and_conditions_count_too(listed, monkeypatch, limit, affixes, stems):
    monkeypatch.setattr(limits, limit, 10_000)
    folder = listed(f"1\n{stems}", name="x.dic", x_aff=affixes)
    assert ("limit", "x.dic", 1) in found(deckwright.validate(folder))


def test_a_stem_that_is_long_only_in_what_is_dropped_is_left_out(listed):
    folder = listed(f"2\ndog/A\nca{'-' * 1000}t/A", name="x.dic", x_aff="SFX A 0 s .")
    assert typed(folder) == {"dog", "dogs"}
    assert ("left-out-words", "x.dic", 3) in found(deckwright.validate(folder))


def test_a_dictionary_is_brought_into_a_copy_with_its_affixes(game, tmp_path):
    (tmp_path / "x.dic").write_text(STEMS, "utf-8")
    (tmp_path / "x.aff").write_text(AFFIXES)
    folder = game(files=FILES | {"game.yaml": f"{SETTINGS}words: {{file: ../x.dic}}"})
    run("tune", folder, "--points", "--out", tmp_path / "copy", "--allow", tmp_path)
    assert typed(tmp_path / "copy") == set(FORMS.split())


@pytest.mark.parametrize(
    "text",
    [
        "CAT;50\nDOG;60\nCOT;40",
        "cat;50;A pet\ndog;60;Hot, at times\ncot;40",
        "cat 50\ndog 60\ncot 40\n",
        "word\tcount\ndog\t60\ncat\t50\ncot\t40",
        '"word","score"\n"cat","50.0"\n"dog","6e1"\n"cot","40"',
        "     60 dog\n     50 cat\n     40 cot",
        "1\tdog\t60\n2\tcat\t50\n3\tcot\t40",
        "sep=;\n;word;score\n;;\n;cat;５０\n;dog;60\n;cot;40",
        *(f"cat\t1{mark}050\ndog\t2{mark}000{mark}000\ncot\t40" for mark in ",.' \xa0"),
        "cat 1.050\ndog 2.000\ncot 40",
        "1,050 cat\n2,000 dog\n40 cot",
        'cat,"1,050"\ndog,"2,000.5"\ncot,40',
        "cat;50,25\ndog;60\ncot;49,999",
        "1.050 cat\n2.000 dog\n40 cot",
        "1 dog 60.000\n2 cat 50.125\n3 cot 49.999",
        "cat,50,100\ndog,60,200\ncot,40,300",
    ],
)
def test_scores_and_counts(listed, text):
    folder = listed(text, "min_score: 50")
    assert (lexicon(folder), deckwright.check(folder).findings) == ((["CAT", "DOG"], []), ())


def test_a_numbered_list_has_no_scores(listed):
    folder = listed("1. cat\n2) ice cream\n3.dog", "min_score: 2")
    assert typed(folder) == {"cat", "ice cream", "dog"}
    assert found(deckwright.check(folder)) == [("unused-setting", "game.yaml", 5)]


@pytest.mark.parametrize(
    ("text", "more", "words", "gone"),
    [
        ("Hase halt EG BTX", "", "", "2 acronyms (EG, BTX)"),
        ("Hase Anna TeX halt LKWs", "language: de", "", "2 acronyms (TeX, LKWs)"),
        ("kat hond Jan KLM", "language: nl", "", "1 acronym (KLM) and 1 name (Jan)"),
        ("kat hond Jan KLM", "language: nl", "keep: [names]", "1 acronym (KLM)"),
        ("cat dog Bob I I'm", "language: en", "", "1 name (Bob)"),
        ("cat dog Bob", "", "", ""),
        ("CAT DOG PIG hen", "language: en", "", ""),
        ("Cat Dog Pig hen", "language: en", "", ""),
        ("cat CAT us US dog", "", "", ""),
    ],
)
def test_acronyms_and_names_go_where_capitals_tell(listed, text, more, words, gone):
    folder = listed(text.replace(" ", "\n"), words, more)
    said = [each.message for each in deckwright.check(folder).findings if each.code == "left-out-words"]
    assert [message.partition("left out: ")[2] for message in said] == [gone] * bool(gone)
    assert lexicon(folder)[0] == sorted({w.upper().replace("'", "") for w in text.split() if w not in gone})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("w.csv", "Word\ncat\nsun\nmat"),
        ("w.csv", "word\ncat\nsun\nmat"),
        ("w.csv", 'Clue;"Word"\nA pet;cat\n"Hot; bright";sun\n;mat'),
        ("w.csv", 'Our list,\n\nWord,Clue\ncat,"A\npet,"\nsun,5" wide\nmat,'),
        ("w.csv", "cat,,\nsun,,\n,,\nmat,,"),
        ("w.txt", "Week 1\n1. cat\n2. sun\n3. cat\n\nWeek 2\n1) mat"),
        ("w.txt", "Spelling List\ncat, sun, cat,\nmat"),
        ("w.txt", "Week 1: cat, sun, cat\nTricky words\n☐ cat\n---\na) sun\n---\no\tmat\n2) mat"),
        ("w.txt", "Year 2, Spellings\ncat\nsun\nmat"),
        ("w.csv", "Week 1,Week 2\ncat,mat\nsun,"),
        ("w.txt", "WORDS\ncat\nsun\nmat"),
        ("w.txt", "Week One Spellings\ncat\nsun\nWeek Two\nmat"),
        ("w.txt", "year 2 words\ncat\nsun\n\nAt home:\nmat"),
        ("w.txt", "Animals\n=======\n- cat\n* sun\n• mat"),
        ("w.txt", "\"cat\"\n“sun”,\n'mat'"),
        ("w.txt", "cat\nSUN\nMat\ncat\nmat\nmat"),
    ],
)
def test_a_list_as_people_type_it_has_only_its_words(listed, name, text):
    folder = listed(text, name=name, more="language: en")
    assert (lexicon(folder)[0], deckwright.validate(folder).findings) == (["CAT", "MAT", "SUN"], ())


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("word\nwork\nworm", [1]),
        ("cat\nhen\ndog\n\nFarm Animals\ncow", [5]),
        ("ANIMALS\ncat\nhen\ndog", [1]),
        ("sea level\nword\nworm\nspelling bee\nNew Year\nnext week\n\nNew York\n\ncat", []),
    ],
)
def test_a_line_that_may_be_a_heading_or_a_word_stops_the_check(listed, text, lines):
    result = deckwright.validate(listed(text))
    assert (found(result), result.ok) == ([("heading-or-word", "words.txt", n) for n in lines], not lines)
    assert lines or typed(result.path) == set(filter(None, text.split("\n")))


@pytest.mark.parametrize(
    ("words", "more", "code"),
    [
        ("Bär Bus Arsch Maus Haus schön", "", "de"),
        ("perro gato mesa libro sol luna", "", "es"),
        ("кот дом сад", "", "CODE"),
        ("Bär Bus Arsch Maus Haus schön", "labels: {swap: Tausch}", "de"),
        ("Bär Bus Maus Haus schön", "labels: {swap: Tausch}", None),
        ("Bär Bus Maus Haus schön", "language: de", None),
        ("Hund Katze Maus Bär Ball Hand Arm Rose Wind Hut Tag Arsch", "", "de"),
        ("plié jeté relevé chassé tendu", "", None),
        ("vap osk blem quorg zorbosaurus", "", None),
        ("café naïve cat dog hen", "", None),
    ],
)
def test_a_list_that_plainly_is_not_english_asks_for_its_language(listed, words, more, code):
    result = deckwright.validate(listed(words.replace(" ", "\n"), more=more))
    assert [each.remedy.split("`")[1] for each in result.findings] == [f"language: {code}"] * bool(code)
    assert result.ok == (not code) and "arsch" not in "".join(each.message for each in result.findings)


def test_themes_that_plainly_are_not_english_ask_too(game):
    folder = game("small-tidbit", {"themes.yaml": "- {name: Tiere, words: [Hund, Katze, Bär]}"})
    assert [each.code for each in deckwright.validate(folder).findings] == ["no-language"]


def test_only_a_dictionary_loses_abbreviations_and_possessives(listed, monkeypatch):
    folder = listed("cat\ngym\nox\nox's\nkm\netc.\n-ing", more="language: en")
    assert len(typed(folder)) == 7
    monkeypatch.setattr(lists, "DICTIONARY_SIZE", 5)
    assert typed(folder) == {"cat", "gym", "ox"}


def test_familiar_words_are_some_of_those_accepted_and_banned_ones_are_none(listed):
    words = "familiar: known.txt, ban_file: ban.txt, allow: [emu]"
    folder = listed("cat\ndog\nkob\nyak", words, known_txt="Cat\ndog\nunicorn", ban_txt="DOG\nyak\ngnu")
    assert lexicon(folder) == (["CAT", "EMU"], ["KOB"])
    assert deckwright.check(folder).findings == ()


def test_a_frequency_list_gives_the_commonest_words_and_their_spelling(listed):
    known = "mas 3\nel 90\nmás 50\nxq 40\nsol 20\nmar 10"
    folder = listed("mas\nmás\nel\nsol\nmar", "familiar: k.txt, familiar_top: 3", "language: es", k_txt=known)
    assert lexicon(folder) == (["EL", "MAS", "SOL"], ["MAR"])
    assert deckwright.solve(folder, cards="a", roll="????")["words"]["a"][0] in ("más", "sol")
    assert deckwright.load(folder).model.source.get_spelling("MAS") == "más"


def test_a_word_that_is_also_a_name_is_not_taken_for_an_easy_one(listed):
    folder = listed("Hans\nhans\nhuis\nhond", "familiar: k.txt", "language: nl", k_txt="hans 9\nhuis 5")
    words = deckwright.load(folder).model.words.lexicon
    assert (words.familiar, words.easy) == ({"HANS", "HUIS"}, {"HUIS"})


def test_a_familiar_file_in_another_language_is_noticed(listed):
    folder = listed("cat\ndog\nhen", "familiar: k.txt", k_txt="cat\nHund\nHuhn")
    assert ("left-out-words", "game.yaml", 5) in found(deckwright.check(folder))


@pytest.mark.parametrize("words", ["", "familiar: k.txt"])
def test_a_large_list_wants_a_familiar_file(listed, words):
    text = "\n".join(["cat", *map("".join, product("abcdefghijk", repeat=4))])
    codes = [finding.code for finding in deckwright.check(listed(text, words, k_txt="cat")).findings]
    assert codes == ([] if words else ["no-familiar-words"])


@pytest.mark.parametrize("comment", ["", "# or write `file: words.txt`"])
def test_a_list_that_nothing_names_is_noticed(game, comment):
    folder = game(files=FILES | {"game.yaml": SETTINGS + comment, "words.txt": "cat"})
    assert found(deckwright.check(folder)) == [("unused-file", "words.txt", 1)]


def test_a_ban_file_reaches_the_themes(game, tmp_path):
    files = {"+game.yaml": "\nwords: {ban_file: ban.txt}", "ban.txt": "Cat"}
    folder = game("small-tidbit", files | {"themes.yaml": "- {name: Pets, words: [cat, rat]}"})
    deckwright.render(folder, tmp_path / "out", only="answers")
    assert page_texts(tmp_path / "out/game/answers.pdf")[0].endswith("Pets\nrat")


@pytest.mark.trial
@pytest.mark.parametrize(
    ("language", "name", "has", "lacks"),
    [
        ("de", "de_DE", "Häuser gesagt Öl größer", "BTX TeX Ausgeh Kfz Dr"),
        ("es", "es_ES", "años cantábamos luces", "Madrid RAE"),
        ("fr", "fr_FR", "chevaux finissions grammes", "Paris l'eau km EA dag"),
        ("nl", "nl", "ijsjes huizen gelopen", "Amsterdam KLM"),
    ],
)
def test_debians_dictionaries_give_what_hunspell_accepts(game, language, name, has, lacks):
    dictionary = Path("/usr/share/hunspell", name)
    if not dictionary.with_suffix(".dic").exists():
        pytest.skip("the dictionary isn't installed")
    settings = f"{SETTINGS}language: {language}\nwords: {{file: {dictionary}.dic}}"
    words = deckwright.load(
        game(files=FILES | {"game.yaml": settings}), allow=["/usr/share"]
    ).model.source.own_list.typed
    assert set(has.split()) <= set(words) and set(lacks.split()).isdisjoint(words)
    some = "\n".join(filter(str.isalpha, random.Random(0).sample(words, 5_000)))
    command = ["hunspell", "-i", "utf-8", "-d", dictionary, "-l"]
    locale = {"LC_ALL": "C.UTF-8", "PATH": "/usr/bin"}
    assert (
        subprocess.run(command, input=some.encode(), capture_output=True, check=True, env=locale).stdout
        == b""
    )
