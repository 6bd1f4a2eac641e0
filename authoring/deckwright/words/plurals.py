"""Plurals: English ones by its dictionary, and others by their language's patterns."""

import re
from collections.abc import Iterable

from deckwright.words.language import Language
from deckwright.words.lexicon import is_english_word, read_easy_words, read_tiers

# Endings that change, each with what it may become. The dictionary decides which of those are words.
# Some change only in longer endings, as the short one would mislead: SAFE doesn't give SAVES, nor HIS, HES.
_IRREGULAR_ENDINGS = {
    "child": ("children", ""),
    "f": ("ves", "calf dwarf elf half hoof leaf loaf scarf sheaf thief wharf wolf"),
    "fe": ("ves", "knife life wife"),
    "foot": ("feet", ""),
    "goose": ("geese", ""),
    "is": ("es", "asis axis ysis esis isis osis"),
    "louse": ("lice", ""),
    "man": ("men", ""),
    "mouse": ("mice", ""),
    "o": ("oes", "ato ado ano alo echo hero edo ito ango ingo argo"),
    "person": ("people", ""),
    "tooth": ("teeth", ""),
    "z": ("zzes", ""),
}
_WITH_TWO_PLURALS = ("dwarf", "hoof", "o", "person", "scarf", "wharf")  # endings, as in HOOFS and HOOVES
_IRREGULAR_WORDS = {
    "antenna": "antennae antennas",
    "cactus": "cacti cactuses",
    "die": "dice",
    "fungus": "fungi",
    "larva": "larvae",
    "loch": "lochs",
    "ox": "oxen",
    "penny": "pence pennies",
}
# Model-written: words that look like plurals, but mean something of their own or have no usual singular.
_ALWAYS_WITH_S = frozenset(
    """
    acrobatics aerobics afterwards athletics badlands bagpipes bangs barracks bellows biceps billiards
    binoculars bleachers blues braces breeches briefs castanets ceramics charades checkers chips clippers
    clothes congratulations conkers contents coveralls credits crossroads darts dodgems dominoes drapes
    draughts dungarees earmuffs earnings earphones economics electronics fireworks footlights forensics fries
    galoshes genetics giblets glasses goggles goods graphics greens grits gymnastics handcuffs handlebars
    headphones headquarters hearts hieroglyphics hives horseshoes jacks jammies jeans jodhpurs joggers khakis
    leftovers leggings lyrics mains maracas marbles mathematics maths measles mumps nachos news nuptials oats
    outdoors overalls pajamas panpipes pants phonics physics pliers politics pyjamas pyrotechnics rapids
    remains riches roadworks robotics rounders ruins savings scales scissors scrubs shears shorts skittles
    slacks sometimes species spectacles splits sprinkles stairs stalls stilts sunglasses suspenders tactics
    thanks tiddlywinks tidings tights times tongs tropics trousers trunks tweezers wellies winnings withers
    woods yours
    """.split()  # noqa: SIM905
)


def make_singulars(words: Iterable[str], language: Language) -> list[str]:
    """Return the words, with each plural that was made with S as its singular."""
    return [find_singular(word, language) or word for word in words]


def find_singular(typed: str, language: Language) -> str | None:
    """Return the word of which this is a plural made with S: cat for cats, but nothing for scissors.

    It is only known for single English words, since a phrase may be a fixed name, as fish and chips is.
    """
    word = typed.strip().lower()
    if not (language.is_english and word.isalpha() and word.endswith("s")) or word in _ALWAYS_WITH_S:
        return None
    if not typed.islower() and word.upper() not in read_easy_words():  # Cats is a plural, but Mars a name
        return None
    if any(
        word in _guess_irregular(each)
        for each in filter(is_english_word, (word[:-3] + "f", word[:-3] + "fe"))
    ):
        return None  # LEAVES isn't made by adding S, though LEAVE is a word
    guesses = (word[:-1], word[:-2], word[:-3] + "y")
    known = [each for each in guesses if len(each) > 2 and is_english_word(each)]
    singulars = [each for each in known if word == _make_regular(each) or word in _guess_irregular(each)]
    # BUSES is made of BUS, and not of some rarer word in the fullest list.
    likeliest = min(singulars, key=lambda each: each.upper() not in read_tiers("family")[0], default=None)
    return likeliest and _copy_case(typed.strip(), likeliest)


def make_plurals(typed: str, language: Language) -> list[str]:
    """Return a word's plurals, in the case that it was typed in. There may be none."""
    if language.is_english:
        return _make_english_plurals(typed)
    # Which words of a phrase change takes grammar, and a name seldom has a plural.
    if not typed.isalpha() or typed.istitle():
        return []
    for ending, plural in language.plurals.items():
        if match := re.search(f"(?:{ending})$", typed.lower()):
            return [_copy_case(typed, match.string[: match.start()] + match.expand(plural))] if plural else []
    return []


def make_true_plurals(typed: str, language: Language) -> list[str]:
    """Return a word's plurals, less an S form that only its verb has: WOLVES, but not WOLFS."""
    forms, word = make_plurals(typed, language), typed.strip().lower()
    if not language.is_english or word.endswith(_WITH_TWO_PLURALS):
        return forms
    return [form for form in forms if form.lower() in _guess_irregular(word)] or forms


def _make_english_plurals(typed: str) -> list[str]:
    """Return the plurals of a word, or of a phrase by its last word.

    One that the dictionary knows gets only the plurals that it knows too, so there is no HAPPIES. Any other
    gets the regular plural, unless it is a name or looks plural already.
    """
    if not (match := re.fullmatch(r"(.*?)([^\W\d_]+)", typed.strip(), re.DOTALL)):
        return []
    head, last = match[1], match[2].lower()
    if last in _IRREGULAR_WORDS:
        forms = _IRREGULAR_WORDS[last].split()
    elif is_english_word(last):
        forms = list(filter(is_english_word, [_make_regular(last), last + "s", *_guess_irregular(last)]))
    else:
        forms = [] if match[2][0].isupper() or re.search(r"[^su]s\Z", last) else [_make_regular(last)]
    if last.endswith("s"):  # PRINCESS isn't the plural of PRINCES
        forms = [form for form in forms if form != last + "s"]
    return [head + _copy_case(match[2], form) for form in dict.fromkeys(forms)]


def _make_regular(word: str) -> str:
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    return word[:-1] + "ies" if re.search(r"[^aeiou]y\Z", word) else word + "s"


def _guess_irregular(word: str) -> list[str]:
    return [
        word.removesuffix(ending) + plural
        for ending, (plural, only_in) in _IRREGULAR_ENDINGS.items()
        if word.endswith(tuple(only_in.split()) or ending)
    ]


def _copy_case(typed: str, form: str) -> str:
    if typed.isupper() and len(typed) > 1:
        return form.upper()
    return form.capitalize() if typed[0].isupper() else form
