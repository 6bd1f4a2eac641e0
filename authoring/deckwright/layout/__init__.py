"""Turn a piece and a layout file into a face: a list of shapes, in millimetres.

Start at `faces`, which draws each piece. It takes a layout from the `library` and runs it for the piece. Each
of the layout's shapes has its keys worked out by a `shape_reader`, and is drawn by one of the `*_shapes`
modules. `face_checks` then judges the finished face by its ink: `drawings` gathers that from `ink` and
`signs`, and `edge_checks`, `legibility` and `decoration` say what is wrong with it.
`flow` sets a rulebook's prose with the same parts.
"""
