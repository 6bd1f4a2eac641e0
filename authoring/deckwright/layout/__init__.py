"""A piece and a layout file to a face: shapes in millimetres."""
