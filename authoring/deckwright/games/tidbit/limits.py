"""The most that a Tidbit game may ask for; docs/limits.md lists them."""

TILE_KINDS = 200
