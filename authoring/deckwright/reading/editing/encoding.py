"""Edited text back to the bytes of its file: the same encoding, and each line's own ending."""

import codecs
import re
import unicodedata
from collections import Counter

from deckwright.core.errors import ContentError
from deckwright.core.wording import quoted
from deckwright.reading.decoding import composed, decode, encoding_of
from deckwright.reading.editing.values import Unsafe, differences, shared_start

_END = re.compile("(\r\r\n|\r\n|\r|\n)")


def encoded(original: bytes, old: str, new: str) -> bytes:
    """`old` is the text of the `original` as it is read, which hides marks, line ends and loose accents."""
    codec = _codec(original)
    parts = _END.split(typed := original.decode(codec))
    lines, ends = parts[::2], [*parts[1::2], ""]
    usual = max(counts := Counter(ends[:-1]), key=counts.__getitem__, default="\n")
    before, after = old.split("\n"), new.split("\n")
    for gone, come in reversed(list(differences(before, after))):
        stretch, made = slice(gone.start, gone.stop), after[come.start : come.stop]
        if gone and made:
            first, last = gone[0], gone[-1]
            made = _with_ends_as_typed(made, (lines[first], before[first]), (lines[last], before[last]))
        elif not gone.start and lines[0].startswith("\ufeff"):  # the mark stays at the very start
            lines[0] = lines[0][1:]
            if made:
                made[0] = "\ufeff" + made[0]
            else:
                lines[gone.stop] = "\ufeff" + lines[gone.stop]
        kept = ends[stretch]
        if len(kept) != len(made):
            kept = [*[usual] * len(made), *kept[-1:]][-len(made) :] if made else []
        lines[stretch], ends[stretch] = made, kept
    ends = [*(end or usual for end in ends[:-1]), ""]
    text, odd = "".join(line + end for line, end in zip(lines, ends, strict=True)), "this"
    # Where every accent is loose, so are the new: a copy can't be told from what it stands beside.
    if not unicodedata.is_normalized("NFC", typed) and unicodedata.is_normalized("NFD", typed):
        text = unicodedata.normalize("NFD", text)
    try:
        data = text.encode(codec)
        if decode(data, "") == new:
            return data
    except UnicodeEncodeError as failure:
        odd = quoted(failure.object[failure.start])
    except ContentError:
        pass
    if codec.startswith("utf"):
        raise Unsafe("it wouldn't read back as it was written")
    raise Unsafe(f"the file is in an old encoding ({codec}) that can't hold {odd}; save it as UTF-8")


def _codec(data: bytes) -> str:
    """One that neither adds nor drops a byte order mark."""
    name = encoding_of(data, "").removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        return name + ("-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be")
    return name


def _with_ends_as_typed(made: list[str], first: tuple[str, str], last: tuple[str, str]) -> list[str]:
    """What the new lines share with the first and last of the old keeps its own spelling."""
    head = shared_start(first[1], made[0])
    made = [made[0][head:], *made[1:]]
    rest = last[1][head:] if first == last else last[1]
    tail = shared_start(rest[::-1], made[-1][::-1])
    made[-1] = made[-1][: len(made[-1]) - tail] + _parted(*last, len(last[1]) - tail)[1]
    made[0] = _parted(*first, head)[0] + made[0]
    return made


def _parted(typed: str, read: str, place: int) -> tuple[str, str]:
    """The line as typed, cut at a place in the line as read."""
    if typed == read:
        return typed[:place], typed[place:]
    cut = place + typed.startswith("\ufeff")
    # Composing only shortens, so each try can skip what is still lacking.
    while cut <= len(typed):
        before, after = (composed(part.replace("\ufeff", "")) for part in (typed[:cut], typed[cut:]))
        if before == read[:place] and after.removesuffix("\x1a") == read[place:]:
            return typed[:cut], typed[cut:]
        if len(before) > place:
            break
        cut += max(1, place - len(before))
    return read[:place], read[place:]
