"""An output holds what shows of a picture and nothing else: no metadata, and no hidden part."""

import base64
import io
import re
import struct
import zlib

import numpy as np
import pypdf
import pytest
from PIL import Image, PngImagePlugin

from deckwright import export, render
from one_card import (
    ALL,
    BLUE,
    GREEN,
    PAGE,
    QUARTERS,
    RED,
    SQUARE,
    WHITE,
    YELLOW,
    assert_colours,
    data_link,
    images,
    quarters,
    saved,
    svg,
    texts,
)
from support import run

SECRET = b"Lat 51.5014"
IMAGE = f"type: image, file: a.svg, {SQUARE}"


def segment(mark, data):
    return bytes([255, mark]) + struct.pack(">H", len(data) + 2) + data


def tagged(kind, size=(400, 200), turned=False, **options):
    """A picture with SECRET in each place where its format keeps metadata."""
    exif, notes = Image.Exif(), PngImagePlugin.PngInfo()
    exif.update({0x013B: SECRET.decode(), 0x0112: 3 if turned else 1})
    notes.add_text("Author", SECRET.decode())
    data = saved(quarters(size), kind, exif=exif, xmp=SECRET, comment=SECRET, pnginfo=notes, **options)
    if kind != "JPEG":
        return data
    jfif = segment(0xE0, b"JFIF\0\1\1\0\0\1\0\1\4\1" + SECRET + b".")  # as its thumbnail
    others = b"".join(segment(mark, SECRET) for mark in range(0xE0, 0xF0))
    return data[:2] + jfif + others + data[20:-2] + segment(0xFE, SECRET) + data[-2:] + data


def unpack(path):
    """Yield a file's bytes, and those of everything that is packed within it."""
    yield (data := path.read_bytes())
    for stream in re.findall(rb"stream\r?\n(x.*?)endstream", data, re.S):
        yield zlib.decompressobj().decompress(stream)
    yield from map(base64.b64decode, re.findall(rb"base64,([\w+/=]+)", data))


@pytest.mark.trial
def test_no_output_holds_a_pictures_metadata(game, tmp_path):
    pictures = {
        "whole.jpg": tagged("JPEG"),
        "progressive.jpg": tagged("JPEG", progressive=True),
        "turned.jpg": tagged("JPEG", turned=True),
        "large.jpg": tagged("JPEG", (3000, 1500)),
        **{f"a.{kind.lower()}": tagged(kind) for kind in ("PNG", "WEBP", "GIF")},
    }
    assert all(SECRET in data for data in pictures.values())
    for name, data in list(pictures.items()):
        link = data_link("image/jpeg", data + b"again")
        note = f"<metadata>{SECRET.decode()}</metadata><title>{SECRET.decode()}</title>"
        pictures[f"{name}.svg"] = svg(f'{note}<image width="40" height="20" href="{link}"/>')
    layout = "shapes: [{type: image, file: '{{ image }}', fit: '{{ fit }}', " + SQUARE + "}]"
    cards = "".join(
        f"- {{image: {name}, fit: {'cover' if 'prog' in name else 'contain'}}}\n" for name in pictures
    )
    folder = game(None, pictures | {"cards.yaml": cards, "layouts/cards.yaml": layout, "+game.yaml": PAGE})
    out = tmp_path / "out"
    render(folder, out)
    for to in ("pdf", "png", "tts"):
        export(folder, to, out)
    run("report", folder, "--out", out)
    written = [path for path in out.rglob("*") if path.is_file()]
    assert {path.suffix for path in written} >= {".pdf", ".png", ".json", ".html"}
    assert [path.name for path in written if any(SECRET in data for data in unpack(path))] == []


@pytest.mark.parametrize(
    "options", [{}, {"progressive": True}, {"keep_rgb": True}, {"restart_marker_rows": 1}]
)
def test_a_jpeg_without_its_metadata_has_the_same_pixels(printed, options):
    data = saved(quarters(), "JPEG", comment=SECRET, **options)
    [image] = images(printed(f"type: image, file: a.jpg, {SQUARE}", files={"a.jpg": data + SECRET}))
    assert SECRET not in image.get_data()
    assert Image.open(io.BytesIO(image.get_data())).tobytes() == Image.open(io.BytesIO(data)).tobytes()


def test_what_is_cropped_from_a_small_jpeg_is_not_there(printed):
    data = saved(quarters((800, 400)), "JPEG")
    pdf = printed(f"type: image, file: a.jpg, fit: cover, align: left, {SQUARE}", files={"a.jpg": data})
    [image] = images(pdf)
    assert (image["/Width"], image["/Height"]) == (400, 400)
    assert len(image.get_data()) < len(data)
    assert_colours(pdf, [(15, 15), (45, 45)], [RED, BLUE])


def test_what_was_erased_from_a_picture_is_not_there(printed):
    picture, alpha = quarters(), Image.new("L", (400, 200))
    alpha.paste(255, (0, 0, 190, 200))
    picture.putalpha(alpha)
    pdf = printed(f"type: image, file: a.png, {SQUARE}", files={"a.png": saved(picture)})
    held = np.frombuffer(images(pdf)[0].get_data(), "uint8").reshape(-1, 3)
    assert set(map(tuple, held.tolist())) == {RED, BLUE, WHITE}


def text(words, x=2, y=8, more=""):
    return f'<text x="{x}" y="{y}" font-size="4" {more}>{words}</text>'


def clipped(body):
    return f'<clipPath id="c"><rect width="20" height="20"/></clipPath><g clip-path="url(#c)">{body}</g>'


def copy_all_text(pdf):
    """pypdf heeds neither clips nor the page's edge."""
    return " ".join(pypdf.PdfReader(pdf).pages[0].extract_text().split())


@pytest.mark.parametrize(
    "hidden",
    [text("Secret", x=60), text("Secret", y=-9), clipped(text("Secret", x=25))],
    ids=["beside the page", "above it", "outside a clip"],
)
def test_text_that_is_cut_away_is_dropped_and_the_rest_stays_text(printed, hidden):
    pdf = printed(IMAGE, files={"a.svg": svg(hidden + text("Hill", y=17))})
    assert (copy_all_text(pdf), images(pdf)) == ("Hill", [])


@pytest.mark.parametrize(
    "hidden",
    [
        text("Seen Secret", x=30),
        clipped(text("Seen Secret", x=10)),
        text("Secret") + ALL('fill="red"'),
        text("Secret") + ALL('fill="white"') + text("Mended"),
        text("Secret", more='opacity="0"'),
        text("Secret", more='visibility="hidden"'),
        ALL('fill="red"') + text("Secret", more='fill="red"'),
    ],
    ids=["over the edge", "part clipped", "covered", "typed over", "clear", "invisible", "red on red"],
)
def test_text_that_does_not_show_cannot_be_copied(printed, hidden):
    assert "ecret" not in copy_all_text(printed(IMAGE, files={"a.svg": svg(hidden + text("Hill", y=17))}))


def test_text_that_cover_crops_cannot_be_copied(printed):
    files = {"a.svg": svg(text("Hill") + text("Secret", x=25))}
    assert "ecret" not in copy_all_text(printed(IMAGE + ", fit: cover, align: left", files=files))


def photo(place='width="40" height="20"'):
    return f'<image {place} href="{data_link("image/png", saved(quarters()))}"/>'


def test_text_with_a_shadow_over_a_photograph_stays_text(printed):
    body = photo() + text("Hill", 2.3, 8.3, 'fill="grey"') + text("Hill") + text("a, b.", y=12)
    pdf = printed(IMAGE, files={"a.svg": svg(body)})
    assert "a, b." in texts(pdf)[0]
    assert_colours(pdf, QUARTERS[1::2], [GREEN, YELLOW])


@pytest.mark.parametrize(
    ("body", "more", "size", "places", "colours"),
    [
        (clipped(photo()), "", (208, 200), QUARTERS, [RED, WHITE, BLUE, WHITE]),
        (photo('x="-20" y="-10" width="40" height="20"'), "", (208, 104), QUARTERS[:2], [YELLOW, WHITE]),
        (photo(), ", fit: cover, align: right", (208, 200), [(15, 15), (45, 45)], [GREEN, YELLOW]),
    ],
    ids=["a clip", "the page", "cover"],
)
def test_a_bitmap_in_an_svg_is_cropped_to_what_shows(printed, body, more, size, places, colours):
    pdf = printed(IMAGE + more, files={"a.svg": svg(body)})
    assert [(image["/Width"], image["/Height"]) for image in images(pdf)] == [size]
    assert_colours(pdf, places, colours)


def test_a_photograph_that_was_traced_over_is_not_there(printed):
    [image] = images(printed(IMAGE, files={"a.svg": svg(photo() + ALL('fill="black"'))}))
    assert not any(image.get_data())
