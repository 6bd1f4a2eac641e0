"""SVG files: tidied into one plain, self-contained document, which either renderer can be trusted with."""
