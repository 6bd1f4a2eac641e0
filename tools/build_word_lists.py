"""Build the family, everyday and full word lists from SCOWL 2020.12.07 (Debian's `scowl`).

    python tools/build_word_lists.py /usr/share/dict/scowl

Each output file holds only the words that its tier adds to the one before. SCOWL's levels measure frequency,
not what a child knows, so the model-written lists in tools/word_lists/ correct them.

The English list of offensive words, offensive/en.rot13.txt, is written too. It joins two of those lists:
offensive.rot13.txt, whose words are kept out of the tiers, and unfit.rot13.txt, whose words may count
in a game. Neither kind is ever shown.
"""

import argparse
import codecs
import re
import unicodedata
from itertools import chain
from pathlib import Path

TOOLS = Path(__file__).resolve().parent
CURATION = TOOLS / "word_lists"
DATA = TOOLS.parent / "authoring" / "deckwright" / "words" / "data"

# Level 80 and above carry a further licence condition.
LEVELS = {"family": (10, 20, 35, 40), "everyday": (50,), "full": (55, 60, 70)}
OTHER_SPELLINGS = ("british", "variant_1", "british_variant_1")


def read_list(path: Path) -> set[str]:
    """Read one word a line, skipping comments and decoding files named *.rot13.txt."""
    text = path.read_text(encoding="ascii")
    if path.name.endswith(".rot13.txt"):
        text = codecs.decode(text, "rot13")
    return {line.strip() for line in text.splitlines() if line.strip() and not line.startswith("#")}


def read_level(scowl: Path, level: int, spellings: tuple[str, ...] = ("english", "american")) -> set[str]:
    """Read a level's lower-case words of three or more letters that have a vowel, with accents folded."""
    words: set[str] = set()
    for spelling in spellings:
        text = (scowl / f"{spelling}-words.{level}").read_text(encoding="utf-8")
        words.update(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)).split())
    return {word for word in words if re.fullmatch("[a-z]{3,}", word) and re.search("[aeiouy]", word)}


def build_tiers(scowl: Path) -> dict[str, set[str]]:
    """Return the words that each tier adds to the one before."""
    tiers = {
        tier: read_list(CURATION / f"two_letter_{tier}.txt").union(*(read_level(scowl, n) for n in levels))
        for tier, levels in LEVELS.items()
    }
    # Other spellings must count at the table, but examples keep to one. Level 70 has many that are no words.
    tiers["full"].update(*(read_level(scowl, n, OTHER_SPELLINGS) for n in chain(*LEVELS.values()) if n <= 60))
    demoted = read_list(CURATION / "unfamiliar.txt") | read_list(CURATION / "unsuitable.rot13.txt")
    tiers["everyday"] |= tiers["family"] & demoted
    tiers["family"] = (tiers["family"] | read_list(CURATION / "familiar.txt")) - demoted

    taken = read_list(CURATION / "offensive.rot13.txt") | read_list(CURATION / "excluded.rot13.txt")
    for words in tiers.values():
        words -= taken
        taken |= words
    return tiers


def main() -> None:
    """Write the tiers and the English list of offensive words into the package."""
    parser = argparse.ArgumentParser(description="Build the packaged word lists from SCOWL.")
    parser.add_argument("scowl", type=Path, help="folder with english-words.N and american-words.N in UTF-8")
    args = parser.parse_args()
    try:
        tiers = build_tiers(args.scowl)
        offensive = read_list(CURATION / "offensive.rot13.txt") | read_list(CURATION / "unfit.rot13.txt")
    except (OSError, UnicodeDecodeError) as error:
        parser.error(str(error))
    for tier, words in tiers.items():
        (DATA / f"{tier}.txt").write_bytes("".join(f"{word}\n" for word in sorted(words)).encode("ascii"))
        print(f"{tier}.txt: {len(words):,} words")
    text = codecs.encode("".join(f"{word}\n" for word in sorted(offensive)), "rot13")
    (DATA / "offensive").mkdir(exist_ok=True)
    (DATA / "offensive" / "en.rot13.txt").write_bytes(text.encode("ascii"))
    print(f"offensive/en.rot13.txt: {len(offensive):,} words")


if __name__ == "__main__":
    main()
