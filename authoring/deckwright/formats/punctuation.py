"""Tell what a writer meant by a sign that is both punctuation and syntax: a "#" or a curly quote.

`text: Take card #3` is valid YAML, but doesn't say what it seems to. Only the words around the sign can tell
it from a comment.
"""

import re

# What follows a "#".
_NOTE = re.compile(
    r"[#<-]| ?(todo|to do|fix(me)?|tb[acd]|xxx|wip|note|nb|was|old|see|check|maybe|too|needs?|should"
    r"|(nerf|buff)(ed)?|balance|tweak|re(word|work|name)|placeholder|optional|default|v[0-9])\b",
    re.IGNORECASE,
)
_REMARK = re.compile(r" (\w+ed|this|it|i|we|same|from|for)\b")
_COUNTED = re.compile(  # what a "#" stands for the number of
    r" (cards?|spaces|tokens|coins|counters|points|dice|gold|damage|times|turns|steps|vp|life|hp|mana|more"
    r"|extra|karten|cartes|cartas)\b(?! (is|are|was|were)\b)",
    re.IGNORECASE,
)
_HEX_COLOUR = re.compile(r"[0-9a-f]{3,8}( +#|$)", re.IGNORECASE)
_HASHTAGS = re.compile(r"\w+( #\w+)*")
# What comes before it.
_NO_TEXT = re.compile(r"(?i)([\W\d_]|(?<=[\d ])(mm|cm|in|pt|x))++|true|false|\S+\.\w{3,4}")
_ENDS_SENTENCE = re.compile(r"[.!?…。][\"'”’)*]*$")
_CANNOT_END = re.compile(
    r"(^The|^Replace|[,(]| (the|an?|any|every|my|your|their|its|our|of|per|than|and|or|is|does|with|by"
    r"|for each|equal to|up to|times|[-+×x*=]|la|les?|el|der|das"
    r"|(the|an?|any) (same|total|max|maximum|min|minimum|highest|lowest|chosen|rolled|odd|even)))$"
)
_NUMBERED_THING = re.compile(
    r"(?<!\ba )\b(card|room|space|player|level|round|route|rule|table|door|agent|issue|item)$", re.IGNORECASE
)

# The keys under which people write sentences, shorter texts, and what someone says.
_PROSE_KEY = re.compile(r"text|rule|effect|abilit|desc|body|back|flavo|question|prompt", re.IGNORECASE)
_TITLE_KEY = re.compile(r"name|title|label|answer|tag", re.IGNORECASE)
_SPEECH_KEY = re.compile(r"flavo|quot|lore|fluff|story|saying|motto|speech|dialog|caption", re.IGNORECASE)
_CURLED_NAME = re.compile(r"\b(?:name|title|id|image|file)[”’“]?: +[“‘„”]", re.IGNORECASE)
_IN_CURLY_QUOTES = re.compile(r"[“”]([^“”]*)”|„([^„“”]*)[“”]|‘([^‘]*)’")


def is_hash_in_text(key: str, value: str, after: str) -> bool:
    """Say whether a "#" seems to belong to an unquoted value. `after` is the rest of the value's line."""
    gap, found, rest = after.rstrip().partition("#")
    if not found or gap.strip():
        return False
    value, is_spaced = value[-200:], rest[:1].isspace()
    is_prose = bool(_PROSE_KEY.search(key))
    starts_number = rest[:1].isdigit() or rest.startswith(" of ")
    if not value:
        is_text = starts_number or _HASHTAGS.fullmatch(rest) or (is_prose and rest and not is_spaced)
        return not _NOTE.match(rest) and bool((is_text and gap == " ") or _HEX_COLOUR.match(rest))
    if gap != " ":  # a writer sets a comment apart like this, but never a word
        return False
    if _CANNOT_END.search(value) or (value.count("(") > value.count(")") and ")" in rest):
        return True
    if _NO_TEXT.fullmatch(value) or _NOTE.match(rest):
        return False
    if _ENDS_SENTENCE.search(value):
        return starts_number or bool(_HASHTAGS.fullmatch(rest))
    if starts_number or not rest:
        return True
    if not is_spaced:  # a hashtag, or a comment such as `align: left #for now`
        is_title = _TITLE_KEY.search(key) and _HASHTAGS.fullmatch(rest)
        return bool(is_prose or is_title or value.count(" ") > 1)
    word = rest.lstrip()[0]
    if word.isdigit() and _NUMBERED_THING.search(value):
        return True
    ends_sentence = rest.endswith((".", "!")) and word.islower() and not _REMARK.match(rest)
    return is_prose and bool(ends_sentence or _COUNTED.match(rest))


def curls_quotes(text: str) -> bool:
    """Say whether a YAML file was typed in a program that curls quotes, as its quoted names show."""
    return not text.isascii() and bool(_CURLED_NAME.search(text))


def read_curly_quotes(key: str, value: str, file_curls: bool) -> str | None:
    """Return a value without any curly quotes that stand for YAML's straight ones. None if we can't tell."""
    match = _IN_CURLY_QUOTES.fullmatch(value)
    if not match or _SPEECH_KEY.search(key):
        return value
    inner = match[match.lastindex or 0]
    is_word = " " not in inner and not _ENDS_SENTENCE.search(inner)
    return inner if file_curls or is_word or "{{" in inner else None
