"""Build the lists of offensive words for languages other than English.

    python tools/build_offensive_lists.py List-of-Dirty-Naughty-Obscene-and-Otherwise-Bad-Words

The source is a checkout of that repository of LDNOOBW's, at commit 5faf2ba. Two model-written files for each
language in tools/word_lists/offensive/ correct it, and either may be absent: <code>.harmless.txt takes out
everyday words, and <code>.added.rot13.txt adds words. Matching is by whole word, so phrases are dropped and
each inflected form needs its own line. build_word_lists.py writes the English list.
"""

import argparse
import codecs
import unicodedata
from pathlib import Path

TOOLS = Path(__file__).resolve().parent
CURATION = TOOLS / "word_lists" / "offensive"
DATA = TOOLS.parent / "authoring" / "deckwright" / "words" / "data"

# The source's languages that have a two-letter code and a Latin or Cyrillic alphabet.
LANGUAGES = ("cs", "da", "de", "eo", "es", "fi", "fr", "hu", "it", "nl", "no", "pl", "pt", "ru", "sv", "tr")


def read_list(path: Path) -> set[str]:
    """Read one entry a line in lower case and NFC, skipping comments and decoding files named *.rot13.txt."""
    text = path.read_text(encoding="utf-8-sig")
    if path.name.endswith(".rot13.txt"):
        text = codecs.decode(text, "rot13")
    lines = unicodedata.normalize("NFC", text.lower()).splitlines()
    return {line.strip() for line in lines if line.strip() and not line.startswith("#")}


def read_correction(name: str) -> set[str]:
    """Read one of the files that correct the source, which may be absent."""
    path = CURATION / name
    return read_list(path) if path.exists() else set()


def build_list(source: Path, code: str) -> set[str]:
    """Return a language's single words: the source's less the harmless ones, and the added ones."""
    entries = read_list(source / code) - read_correction(f"{code}.harmless.txt")
    return {entry for entry in entries | read_correction(f"{code}.added.rot13.txt") if entry.isalpha()}


def main() -> None:
    """Write each language's list, and the source's licence, into the package."""
    parser = argparse.ArgumentParser(description="Build the packaged lists of offensive words from LDNOOBW.")
    parser.add_argument("source", type=Path, help="folder with LICENSE and a file for each language code")
    args = parser.parse_args()
    try:
        lists = {code: build_list(args.source, code) for code in LANGUAGES}
        licence = (args.source / "LICENSE").read_bytes()
    except (OSError, UnicodeDecodeError) as error:
        parser.error(str(error))
    (DATA / "LICENSE-ldnoobw.txt").write_bytes(licence)
    (DATA / "offensive").mkdir(exist_ok=True)
    for code, words in lists.items():
        text = codecs.encode("".join(f"{word}\n" for word in sorted(words)), "rot13")
        (DATA / "offensive" / f"{code}.rot13.txt").write_bytes(text.encode("utf-8"))
        print(f"{code}.rot13.txt: {len(words):,} words")


if __name__ == "__main__":
    main()
