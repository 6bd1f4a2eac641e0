"""Text, from what the designer typed to runs of glyphs in a box.

1. `formats/markup` reads the text into spans, and `blocks` groups them into paragraphs, list items and rules.
2. `paragraphs` splits each paragraph by font (`families`), script (`unicode`) and direction (`bidi`), and has
   HarfBuzz shape it once (`fonts`). Widths are in ems, so trying another size costs only the line breaking.
   Only a line that starts or ends within a word is shaped again.
3. `typesetting` finds the largest size that fits, and turns the lines into a face's shapes.
4. A `Glyph` is a whole cluster, with its text. The PDF writer draws those in use into a small TrueType font,
   so every kind of font is embedded, and read back, in one way. Colour glyphs become pictures.
"""
