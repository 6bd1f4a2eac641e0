"""SVG files, each rewritten as one plain document: CSS as attributes, only what is drawn, no outside link.

The two renderers, resvg for pixels and svglib for vectors, read only that. `reading` runs the stages.
A `name` argument is the picture's name, for messages.
"""
