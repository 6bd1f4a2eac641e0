"""The most that a game may ask for. Each is far above real use; docs/limits.md lists them."""

FORMAT = 1  # the newest game format that this version reads

FILE_BYTES = 8 * 2**20
WORD_FILE_BYTES = 32 * 2**20
ASSET_BYTES = 64 * 2**20
NESTING = 40
LAYOUT_NESTING = 6  # layouts within layouts
VALUES = 300_000  # in one file, with aliases expanded
GAME_VALUES = 600_000  # in all of a game's files together
WORD_FILE_LINES = 3_000_000
FINDINGS_PER_FILE = 200

WORKBOOK_BYTES = 32 * 2**20  # unpacked
WORKBOOK_SHEETS = 100
WORKBOOK_ELEMENTS = 3 * VALUES  # of XML
WORKBOOK_STYLES = 20_000  # elements; each costs the library as much as ten cells

SCHEMA_BYTES = 2**20
SCHEMA_PARTS = 1_000  # objects, lists and switches: each may be a schema to check
SCHEMA_VALUES = 10_000
# Processor time. Each card earns its share when it is reached, so a large deck has what it needs and a schema
# that is stuck on one card is stopped early.
SCHEMA_SECONDS = 1
SCHEMA_MS_A_CARD = 2

PIECES = 50_000
WORD_LENGTH = 60  # as the schemas have it

IMAGE_PIXELS = 64_000_000
IMAGE_THINNESS = 10_000  # made to cover a box, a thinner picture needs numbers too large for a PDF
SVG_ELEMENTS = 20_000  # with `use` expanded
SVG_STYLES = 300_000  # characters of different styles; parsing them is slow
SVG_PARTS = 256  # attributes or gradient stops of one element
TEMPLATE_LENGTH = 5_000
TEMPLATE_OUTPUT = 20_000
TEMPLATE_DIGITS = 18  # longer whole numbers are slow to multiply, and can be chosen to hash alike
LOOP_STEPS = 10_000  # on one face, in templates and repeats together
SHAPES = 10_000  # on one face
DECK_SHAPES = 5_000_000  # on the different faces of one deck
FACE_WORK = 800_000  # loops, templates and values multiply; a unit is about one simple operation
FACE_TEXT = 100_000  # characters set on one face
LENGTH_MM = 5_000
