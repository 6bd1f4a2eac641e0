"""Reduce each photograph to a poker card at 450 dpi, on one core, and check nothing."""

import sys
from pathlib import Path

from PIL import Image, ImageOps

folder, out = map(Path, sys.argv[1:])
out.mkdir(exist_ok=True)
for file in sorted(folder.glob("*.jpg")):
    with Image.open(file) as photo:
        photo.draft("RGB", (1575, 1125))
        photo.thumbnail((1575, 1575))
        ImageOps.exif_transpose(photo).save(out / file.name, quality=88)
