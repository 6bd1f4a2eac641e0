"""A hunspell dictionary gives the words that its rules make, however its flags are spelt."""

import re

from hypothesis import event, given
from hypothesis import strategies as st

from deckwright.words.folding import Folding
from deckwright.words.lexicon import WordFile
from deckwright.words.lists import read_word_list

FLAGS = st.lists(st.sampled_from("ABP"), min_size=1, max_size=3, unique=True)
MORE = st.lists(st.sampled_from("ABPncfo"), max_size=3, unique=True)
CONDITIONS = st.sampled_from([".", ".", "a", "[ab]", "[^a]", "b.", "[^b]a"])
STRIPS, TEXTS = st.sampled_from(["", "", "", "a", "b", "ab"]), st.sampled_from(["a", "b", "ba", ""])
STEMS = st.text("ab", min_size=1, max_size=3)
SPECIAL = {"NEEDAFFIX": "n", "CIRCUMFIX": "c", "FORBIDDENWORD": "f", "ONLYINCOMPOUND": "o"}
SPELLINGS = {
    "": ("", str),
    "UTF-8": ("", lambda flag: chr(0x400 + ord(flag))),
    "long": ("", lambda flag: f"x{flag}"),
    "num": (",", lambda flag: str(ord(flag))),
}


def affixes(further):
    return st.lists(
        st.tuples(st.sampled_from("ABP"), STRIPS, TEXTS, further, CONDITIONS), min_size=1, max_size=6
    )


def read(rules, stems, kind="", aliased=False):
    """P is a prefix; A and B are suffixes, and only A goes with a prefix."""
    (between, spell), aliases = SPELLINGS[kind], []

    def flagged(text, flags):
        if not flags:
            return text
        aliases.append(between.join(map(spell, flags)))
        return f"{text}/{len(aliases) if aliased else aliases[-1]}"

    lines = [f"{name} {spell(flag)}" for name, flag in SPECIAL.items()]
    lines += [f"PFX {spell('P')} Y 9", f"SFX {spell('A')} Y 9", f"SFX {spell('B')} N 9"]
    for flag, strip, text, flags, condition in rules:
        end = "PFX" if flag == "P" else "SFX"
        lines.append(f"{end} {spell(flag)} {strip or 0} {flagged(text or '0', flags)} {condition}")
    text = "\n".join(["9", *(flagged(*stem) for stem in stems)])
    heads = [f"FLAG {kind}"] if kind else []
    if aliased:
        heads += [f"AF {each}" for each in (len(aliases), *aliases)]
    return set(read_word_list(WordFile("x.dic", text, "\n".join(heads + lines)), Folding(), []).typed)


def forms(word, rules, flag):
    for _, strip, text, _, condition in (rule for rule in rules if rule[0] == flag):
        if len(word) <= len(strip):
            continue
        if flag == "P" and word.startswith(strip) and re.match(condition, word):
            yield text + word.removeprefix(strip)
        elif flag != "P" and word.endswith(strip) and re.search(f"{condition}$", word):
            yield word.removesuffix(strip) + text


@given(affixes(st.just(())), st.lists(st.tuples(STEMS, FLAGS), min_size=1, max_size=3))
def test_plain_affixes_make_what_they_say(rules, stems):
    words = {stem for stem, _ in stems}
    for stem, flags in stems:
        words |= {word for flag in flags for word in forms(stem, rules, flag)}
        if {"A", "P"} <= set(flags):
            words |= {word for half in forms(stem, rules, "A") for word in forms(half, rules, "P")}
    event(f"affixes make words: {words != {stem for stem, _ in stems}}")
    assert read(rules, stems) == words


@given(
    affixes(MORE),
    st.lists(st.tuples(STEMS, FLAGS | MORE), min_size=1, max_size=3),
    st.sampled_from(list(SPELLINGS)),
    st.booleans(),
)
def test_every_spelling_of_flags_makes_the_same_words(rules, stems, kind, aliased):
    words = read(rules, stems)
    event(f"affixes make words: {bool(words - {stem for stem, _ in stems})}")
    assert read(rules, stems, kind, aliased) == words
