"""The yardstick: the benchmark's cards by ReportLab alone, at its fastest settings, with nothing checked."""

import json
import sys
from pathlib import Path

from reportlab import rl_config
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

cards, fonts, out = sys.argv[1:]
rl_config.useA85 = 0
registerFont(TTFont("title", f"{fonts}/Lexend-Bold.ttf"))
registerFont(TTFont("body", f"{fonts}/Nunito-Medium.ttf"))
canvas = Canvas(out, A4, initialFontName="body")
for number, card in enumerate(json.loads(Path(cards).read_text())):
    if number and number % 9 == 0:
        canvas.showPage()
    x, y = (9.75 + number % 3 * 63.5) * mm, (192.95 - number % 9 // 3 * 88.9) * mm
    canvas.setLineWidth(0.5 * mm)
    canvas.roundRect(x + 3 * mm, y + 3 * mm, 57.5 * mm, 82.9 * mm, 3 * mm)
    canvas.setFont("title", 14)
    canvas.drawCentredString(x + 31.75 * mm, y + 77.7 * mm, card["name"])
    text = canvas.beginText(x + 6 * mm, y + 63.9 * mm)
    text.setFont("body", 10, 12.5)
    text.textLines(simpleSplit(card["text"], "body", 10, 51.5 * mm))
    canvas.drawText(text)
canvas.save()
