"""Decks as people type them, made at random, with each entry's text and each value's place known."""

import json
from dataclasses import dataclass, field

WORDS = ["fox", "owl", "red kite", "3", "1.5", "café", "it's", "a-b", "x_y", "no"]
KEYS = ["name", "text", "cost", "tags", "stats", "Hit Points"]
OPEN, CLOSE = "\0", "\1"  # round each value that is one text


@dataclass
class TypedDeck:
    """A deck's file in pieces, with the values that it should read as."""

    name: str
    head: str
    chunks: list  # each entry's text, with its texts marked
    between: list  # what follows each
    values: list
    comments: list = field(default_factory=list)

    def parts(self, number):
        """Return the text before an entry, its own, and the text after."""
        before = self.head + "".join(a + b for a, b in zip(self.chunks[:number], self.between, strict=False))
        after = "".join(
            a + b for a, b in zip(["", *self.chunks[number + 1 :]], self.between[number:], strict=True)
        )
        return plain(before), self.chunks[number], plain(after)

    @property
    def text(self):
        return plain("".join(self.parts(0)))


def plain(text):
    """Remove the OPEN and CLOSE marks."""
    return text.replace(OPEN, "").replace(CLOSE, "")


def any_value(chance, key, words=WORDS):
    """Return a random value of the shape that suits the key."""
    if key == "tags":
        return [chance.choice(words) for _ in range(chance.randrange(5))]
    if key == "stats":
        return {inner: chance.choice(words) for inner in chance.sample("abcd", chance.randrange(4))}
    return chance.choice(words)


def any_entries(chance):
    """Return one to four random entries."""
    keys = (chance.sample(KEYS, chance.randint(1, 5)) for _ in range(chance.randint(1, 4)))
    return [{key: any_value(chance, key) for key in own} for own in keys]


class YamlTypist:
    """Writes values in any of YAML's styles, with comments between them."""

    def __init__(self, chance):
        self.chance, self.comments = chance, []

    def comment(self, odds=0.3):
        if self.chance.random() > odds:
            return ""
        self.comments.append(f"# note {len(self.comments)}: - [a, 'b")
        return self.chance.choice([" ", "   "]) + self.comments[-1]

    def text(self, value):
        return self.chance.choice([value, value, f'"{value}"', "'" + value.replace("'", "''") + "'"])

    def flow(self, value, indent, top=False):
        if isinstance(value, str):
            return f"{OPEN}{self.text(value)}{CLOSE}" if top else self.text(value)
        is_list, style = isinstance(value, list), self.chance.randrange(4)
        pairs = [("", each) for each in value] if is_list else [(f"{k}: ", v) for k, v in value.items()]
        items = [key + self.flow(each, indent + "  ", top is None) for key, each in pairs]
        if style == 3 and items:
            last = len(items) - 1 if self.chance.random() < 0.5 else None
            body = "".join(
                f"\n{indent}  {x}{'' if n == last else ','}{self.comment()}" for n, x in enumerate(items)
            )
            body += f"\n{indent} "
        else:
            body = [", ", " , ", f",\n{indent}  "][style % 3].join(items)
        return f"[{body}]" if is_list else f"{{{body}}}"

    def under(self, value, indent):
        """Return all that follows a key's colon."""
        style = self.chance.random()
        if isinstance(value, str) and style < 0.2:
            header = self.chance.choice(["|", "|-", ">", ">-"])
            return f" {OPEN}{header}{self.comment()}\n{indent}  {value}{CLOSE}"
        if isinstance(value, str) or not value or style < 0.5:
            return f" {self.flow(value, indent, top=isinstance(value, str))}{self.comment()}"
        inner = indent + self.chance.choice(["  ", "    ", "  " if isinstance(value, dict) else ""])
        pairs = (
            [("-", each) for each in value]
            if isinstance(value, list)
            else [(f"{k}:", v) for k, v in value.items()]
        )
        return self.comment() + "".join(
            f"\n{inner}{key} {self.text(each)}{self.comment()}" for key, each in pairs
        )

    def entry(self, entry, indent, lead):
        inner = indent + "  "
        if self.chance.random() < 0.3:
            return f"{indent}{lead} {self.flow(entry, inner, top=None)}{self.comment()}"
        fields = [f"{key}:{self.under(value, inner)}" for key, value in entry.items()]
        gap = " " if lead == "-" and self.chance.random() < 0.8 else f"{self.comment()}\n{inner}"
        return indent + lead + gap + f"\n{inner}".join(fields)


def yaml_deck(chance):
    """Return a random deck in YAML."""
    typist, values = YamlTypist(chance), any_entries(chance)
    nest = chance.choice(["", "", "---\n", "cards:\n"])
    indent = chance.choice(["", "  "]) if nest.startswith("c") else ""
    head = (typist.comment().strip() + "\n").lstrip("\n") + nest
    chunks = [typist.entry(entry, indent, "-") for entry in values]
    between = [chance.choice(["\n", "\n\n", f"\n{typist.comment(1).strip()}\n"]) for _ in values]
    between[-1] = chance.choice([between[-1], ""])
    deck = TypedDeck("cards.yaml", head, chunks, between, values)
    deck.comments = [comment for comment in typist.comments if comment in deck.text]
    return deck


def json_deck(chance):
    """Return a random deck in JSON."""
    values, indent = any_entries(chance), chance.choice([None, None, 2, "\t"])
    tight = (",", ":") if indent is None and chance.random() < 0.5 else None

    def chunk(entry):
        marked = {key: f"<{value}>" if isinstance(value, str) else value for key, value in entry.items()}
        text = json.dumps(marked, indent=indent, separators=tight, ensure_ascii=tight is None)
        return text.replace('"<', OPEN + '"').replace('>"', '"' + CLOSE)

    gap = "" if tight else "\n"
    between = [f",{gap}"] * (len(values) - 1) + [f"{gap}]{gap}"]
    return TypedDeck("cards.json", f"[{gap}", list(map(chunk, values)), between, values)


def table_deck(chance):
    """Return a random deck in CSV or TSV."""
    separator, keys = chance.choice(",;\t"), ["name", *chance.sample(["text", "cost", "Hit Points"], 2)]
    words = [*WORDS, "a, b", 'say "hi"', "two\nlines"]
    values = [
        {key: chance.choice(words if key == "name" else [*words, ""]) for key in keys}
        for _ in range(chance.randint(1, 4))
    ]

    def cell(text):
        quoted = chance.random() < 0.3 or any(sign in text for sign in ',"\n')
        spelt = '"' + text.replace('"', '""') + '"' if quoted else text
        padding = " " if chance.random() < 0.1 and text else ""
        return padding + OPEN + spelt + CLOSE

    head = (
        chance.choice(["", "", f"My deck{separator * 2}\n\n", f"sep={separator}\n"])
        + separator.join(keys)
        + "\n"
    )
    between = [chance.choice(["\n", "\n", "\n\n"]) for _ in values]
    between[-1] = chance.choice([between[-1], ""])
    chunks = [separator.join(map(cell, entry.values())) for entry in values]
    return TypedDeck("cards.tsv" if separator == "\t" else "cards.csv", head, chunks, between, values)
