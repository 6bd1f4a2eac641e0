"""Pictures and icons, from a file's name to an `Art` that can give its pixels at any size.

`gallery` finds a file and has `bitmaps` or `svg` read it. An `Art` holds no pixels: it is decoded once to
validate it, and again by `deckwright.output`, at the size that it prints at.
"""
