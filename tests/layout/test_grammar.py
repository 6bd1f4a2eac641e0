"""Cards and rulebooks read their text alike, and what isn't plainly markup is kept."""

import re

import pytest

from deckwright.core.emphasis import BOLD, RAISED, STRUCK, TAGS, StyledRun, mark_runs
from deckwright.core.prose import Illustration
from deckwright.formats.markdown import read_markdown
from deckwright.formats.markup import drop_comments, escape_markup, read_literal, read_markup


def describe(parts):
    """Writes each styled stretch as ‹b i|words›."""
    runs = []
    for part in parts:
        if isinstance(part, Illustration):
            runs.append(["img", part.source])
            continue
        names = [name for name, bit in TAGS.items() if part.style & bit]
        look = " ".join([*names, *(value for _, value in part.settings), part.role]).strip()
        if runs and runs[-1][0] == look and not part.role:
            runs[-1][1] += part.text
        else:
            runs.append([look, part.text])
    return "".join(f"‹{look}|{text}›" if look else text for look, text in runs)


def on_card(text):
    return describe(read_markup(text))


def in_rulebook(text):
    [paragraph] = read_markdown(text, "rules.md", [])
    return describe(paragraph.parts)


AS_TYPED = r"""
Its strength is */1+*.
Deal 2*X damage, then 3*Y more.
Score 2*3 and 4*5, or 2**3 and 4**5.
A */* or a *+1/*+1, a 1+*/1+*, a +*/+* and a **/**
Attack *+1, defence 2+*
Take 2*(X+1) and (Y+1)*3, or (a)*b*c
width*height*depth, X*2 and Y*3
a * b * c
Gold* and Silver* (*) or (*), "*" or "*", “*” or “*”
A 5* hotel, a 4* inn; rated ***** and ***, or **.
f**k this s**t, sh*t and f*ck, f***ing s***
Save as *.png or *.jpg
*Once a turn. Costs 2*X
Pay *: gain 1*
1 <*VP*>
snake_case_name, C_T, ____ and ____, _ + _ = _.
~ deals 2 to ~, or ~5~ or ~~~a~~~
Rest a <Blade> if cost < 3 and x > 2, or a<b and c>d
Press <A> or <B>, then <s> or <a>
Deal 2 to <source>, and move a <figure> to the <center>
<script>alert(1)</script> <iframe src="a.html"></iframe> <img>
R&D; a & b, &nope; &ampx; &amp &#0; &#xD800;
[Attack](once) [Move](2) [Rank](#1) [d6]{n=2} [a][b] Wow![x] [^1]
C:\games \o/ /\ and <!-- never closed
""".strip().splitlines()

READ = {
    "*a* **b** ***c*** ~~d~~ _ee_ __ff__": "‹i|a› ‹b|b› ‹b i|c› ‹s|d› ‹i|ee› ‹b|ff›",
    "**+1/+1** *+1* *3+* **$5** **?** **= 5**": "‹b|+1/+1› ‹i|+1› ‹i|3+› ‹b|$5› ‹b|?› ‹b|= 5›",
    '*(A note.)* *"Said."* *—Name* *...so*': '‹i|(A note.)› ‹i|"Said."› ‹i|—Name› ‹i|...so›',
    "**Cost:**2 **B**old *Note:*Go *n*th un*happy* H**2**O": (
        "‹b|Cost:›2 ‹b|B›old ‹i|Note:›Go ‹i|n›th un‹i|happy› H‹b|2›O"
    ),
    "**a *b*** ***c** d* **e****f**": "‹b|a ›‹b i|b› ‹b i|c›‹i| d› ‹b|ef›",
    "a**b***c****d***": "a‹b|b›‹i|c›‹b i|d›",
    "**2*X** *Deal 2*X.* **Gold*** **A* b**": "‹b|2*X› ‹i|Deal 2*X.› ‹b|Gold›* ‹b|A* b›",
    "これは*重要*です**「守」**を": "これは‹i|重要›です‹b|「守」›を",
    r"\*a\* \<b> \&amp; \~~a~~ \{W} \<!-- a -->": "*a* <b> &amp; ~~a~~ {W} <!-- a -->",
    "<b>a</b><I>b</I><u>c</u><del>d</del>": "‹b|a›‹i|b›‹u|c›‹s|d›",
    "10<sup>2</sup>H<sub>2</sub>": "10‹sup|2›H‹sub|2›",
    "<strong>a <em>b</strong> c</em> <b>**d**</b> <i>open": "‹b|a ›‹b i|b›‹i| c› ‹b|d› ‹i|open›",
    "a<br>b<BR/>c<br />\nd": "a\nb\nc\nd",
    "Salt &amp; &quot;it&#39;s&quot; &mdash; &#x2665; &amp;lt; &lt;b&gt;": 'Salt & "it\'s" — ♥ &lt; <b>',
    "a <!-- *secret* <b> --> b<!--\nmore -->c": "a bc",
    "<font color=red>a</font><span style='color: #00f; font-weight:bold'>b</span><small>c</small>": (
        "‹red|a›‹b #00f|b›‹83%|c›"
    ),
    '<span style="display:none">secret</span><span class="x" onclick="f()">a</span> <q>b</q>': "a “b”",
    '<a href="https://a.org/?x&amp;y">a</a> <a href="javascript:f()">b</a>': "a (https://a.org/?x&y) b",
    "[**a**](https://a.org/b_(c)) [b](#end) [c](more.md) [Set up](Set-up) <https://a.org>": (
        "‹b|a› (https://a.org/b_(c)) b c Set up https://a.org"
    ),
    'x ![](a b.png) <img alt="c" src="c.svg">': "x ‹img|a b.png› ‹img|c.svg›",
    "[a *b* [c]{size=9}]{colour=red}": "‹red|a ›‹i red|b›‹red| ›‹red 9|c›",
    "**:sun:** 2:sun: X:sun: a:b:c {W/U} 10:30:45": (
        "‹b icon|:sun:› 2‹icon|:sun:› X‹known icon|:sun:› a‹own icon|:b:›c ‹own icon|{W/U}› 10:30:45"
    ),
    "Pick:<br>- a<br>- b": "Pick:\n‹marker|- ›a\n‹marker|- ›b",
    "Pick:\n• a\n• b": "Pick:\n‹marker|• ›a\n‹marker|• ›b",
    "Pick: <ul>\n<li><p>a</p></li> </ul>": "Pick:\n‹marker|• ›a",
}


@pytest.mark.parametrize("read", [on_card, in_rulebook])
def test_what_is_not_plainly_markup_is_kept(read):
    assert [re.sub("‹own icon.(.*?)›", r"\1", read(text)) for text in AS_TYPED] == AS_TYPED


@pytest.mark.parametrize("read", [on_card, in_rulebook])
def test_what_is_plainly_markup_is_read(read):
    assert {text: read(text) for text in READ} == READ


def test_escaped_text_is_kept():
    assert [on_card(escape_markup(text)) for text in READ] == list(READ)
    assert (
        on_card(escape_markup("*:a_b:* {W} <b> \\:x:", icons=True)) == "*‹icon|:a_b:›* ‹own icon|{W}› <b> :x:"
    )


@pytest.mark.parametrize(
    ("text", "card", "rulebook"),
    [
        ("a\nb  \nc\\\nd", "a\nb  \nc\\\nd", "a b  \nc\nd"),
        ("A score of\n14. Then", "A score of\n‹marker|14. ›Then", "A score of 14. Then"),
        ("_A_ or _AT and CA_", "_A_ or _AT and CA_", "‹i|A› or ‹i|AT and CA›"),
        ("`*a*` \\#", "`‹i|a›` \\#", "*a* #"),
    ],
)
def test_a_rulebook_differs_only_where_markdown_must(text, card, rulebook):
    assert (on_card(text), in_rulebook(text)) == (card, rulebook)


def test_bold_stays_bold_and_stars_within_italics_are_upright():
    assert describe(read_markup("a **b** <b>c</b>", BOLD)) == "‹b|a b c›"
    assert describe(read_markup("a *b* <i>c</i>", TAGS["i"])) == "‹i|a ›b‹i| c›"


def test_a_line_that_is_only_a_comment_goes_with_it():
    text = "a\n  <!-- b\nc --> <!-- d -->\ne <!-- f\n--> g\nh"
    assert drop_comments(text) == ("a\ne g\nh", [1, 4, 6])


def test_a_cells_styles_hold_with_and_without_markup():
    cell = mark_runs([StyledRun("- 3", STRUCK), StyledRun(" *a*"), StyledRun("2", RAISED, "#FF0000")])
    assert describe(read_literal(cell)) == "‹s|- 3› *a*‹sup #ff0000|2›"
    assert on_card(cell.replace("*a*", "**a** ")) == "‹s marker|- ›‹s|3› ‹b|a› ‹sup #ff0000|2›"


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ('Pay <i class="ms ms-w"></i>.', 'Pay <i class="ms ms-w"></i>.'),
        ('Rare <div style="background: red"></div>', 'Rare <div style="background: red"></div>'),
        ('A<span id="top"></span> <span hidden>secret</span>B', "A B"),
        ('<span title="a hidden door">Door</span>', "Door"),
        ('<ol type="a"><li>A</li><li>B</li></ol>', "‹marker|a. ›A\n‹marker|b. ›B"),
        ('<ol type="I" start="14"><li>A</li></ol>', "‹marker|XIV. ›A"),
    ],
)
def test_what_a_browser_would_show_is_not_lost_or_changed(typed, printed):
    assert on_card(typed) == in_rulebook(typed) == printed


def test_a_diagram_in_pre_keeps_its_lines():
    [aside] = read_markdown("<pre>\nX . *\n\n  &lt; . *\n</pre>\n", "rules.md", [])
    assert "".join(part.text for part in aside.blocks[0].parts) == "X . *\n\n\xa0\xa0< . *"
