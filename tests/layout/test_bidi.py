"""The levels of mixed-direction text, by the rules of Unicode's bidirectional algorithm."""

import pytest

from deckwright.layout.text.bidi import reorder, resolve_levels

# In these cases a is a Latin letter, H a Hebrew one and A an Arabic one. < and > open and close an isolate.
SIGNS = str.maketrans({"H": "א", "A": "ا", "~": "\u0301", "<": "\u2068", ">": "\u2069", "_": "\u200d"})


@pytest.mark.parametrize(
    ("text", "rtl", "levels"),
    [
        ("a H H a", False, "0011100"),
        ("H a  ", True, "11211"),
        ("a H  ", False, "00100"),
        ("H 1,5% H", False, "11222211"),
        ("A 15% A", False, "1122111"),
        ("a 1-2", True, "22222"),
        ("H a(a) H", True, "11222211"),
        ("H a(H) a", True, "11211112"),
        ("a H(H)~ a", False, "001111100"),
        ("H(a]H", False, "10001"),
        ("a <H!> 1", False, "00011000"),
        ("H<a>H", False, "11211"),
        ("<a", True, "12"),
        ("H_ a", False, "1100"),
        ("\u202ea1\u202c a", False, "011100"),
    ],
)
def test_levels(text, rtl, levels):
    assert "".join(map(str, resolve_levels(text.translate(SIGNS), rtl))) == levels


def test_nesting_stops_at_the_deepest_level():
    assert resolve_levels("\u2067" * 200 + "a" + "\u2069" * 200 + "a", False)[200::201] == [126, 0]


def test_a_number_keeps_its_order_within_right_to_left_text():
    assert "".join(reorder("aXY12Zb", [0, 1, 1, 2, 2, 1, 0])) == "aZ12YXb"
