"""The most that a game may ask for. Each is far above real use; docs/limits.md lists them."""

FORMAT = 1  # the newest game format that this version reads

FILE_BYTES = 8 * 2**20
EDIT_BYTES = 2**20  # sent by the preview's page
WORD_FILE_BYTES = 32 * 2**20
ASSET_BYTES = 64 * 2**20
WOFF_BYTES = 32 * 2**20  # unpacked, which takes about a second a megabyte
GAME_FONT_BYTES = 512 * 2**20  # a collection counts for each font that is taken from it
GAME_WOFF_BYTES = 128 * 2**20  # of those, unpacked
GLYPHS_A_CHARACTER = 64  # that a font's substitutions make
GLYPH_STEPS = 30_000  # lines and curves in what prints as one; a hieroglyph has about a thousand
FONT_STEPS = 5_000_000  # in all that is set in one font; a few bytes can repeat an outline many times
NESTING = 40
LAYOUT_NESTING = 6  # layouts within layouts
VALUES = 300_000  # in one file, with aliases expanded
GAME_VALUES = 600_000  # in all of a game's files together
SHARED_VALUES = 3_000_000  # that all the decks take from their files, or filter
WORD_FILE_LINES = 3_000_000  # and words that a dictionary's affixes make
AFFIX_STEPS = 20_000_000
AFFIX_LETTERS = 100_000_000  # in all the words that they make
AFFIX_CONDITIONS = 500_000  # characters, in the different ones; a language has a few thousand
FINDINGS_PER_FILE = 200

WORKBOOK_BYTES = 32 * 2**20  # unpacked
WORKBOOK_SHEETS = 100
WORKBOOK_ROWS = 1_000_000_000  # blank ones included
WORKBOOK_COLUMNS = 2**14  # as in any spreadsheet program
WORKBOOK_ELEMENTS = 3 * VALUES  # of XML
WORKBOOK_STYLES = 20_000  # elements; each costs the library as much as ten cells
WORKBOOK_REPEATED_BYTES = 256 * 2**20  # of an .ods file's attributes, with its repeated cells written out
NUMBER_FORMAT = 255  # characters, as in Excel

SCHEMA_BYTES = 2**20
SCHEMA_PARTS = 1_000  # objects, lists and switches: each may be a schema to check
SCHEMA_VALUES = 10_000
# Processor time. Each card earns its share when it is reached, so a large deck has what it needs and a schema
# that is stuck on one card is stopped early.
SCHEMA_SECONDS = 1
SCHEMA_MS_A_CARD = 2
SCHEMA_CHECK_SECONDS = 10  # to check the schema itself; the largest takes about one

PIECES = 50_000
FACES_OF_A_DIE = SCORE_ROWS = 100
DICE_FACES = 6 * PIECES  # on all of a game's declared dice, counting copies
BOX_DEPTH_MM = 300
TILED_PAGES = 200  # for one piece
TILED_DECK_PAGES = 2_000
PROSE_BYTES = 2**20
PROSE_LINES = 20_000
PROSE_SIGNS = 40_000  # brackets, bars and stars; and likewise, its paragraphs and cells
PROSE_PAGES = 1_000
PROSE_COLUMNS = 30
WORD_LENGTH = 60  # as the schemas have it

CHECKED_VALUES = 3_000_000  # that all of a game's checks look at
ROLLED_DICE = 500
EXACT_STEPS = 6_000_000  # for one check's odds, past which they are sampled
GAME_CHECK_STEPS = 200_000_000

IMAGE_PIXELS = 120_000_000
IMAGE_THINNESS = 10_000  # made to cover a box, a thinner picture needs numbers too large for a PDF
JPEG_SCANS = 64  # each is a pass over the whole picture; a progressive one has about ten
GAME_PIXELS = 30_000_000_000  # in all of a game's pictures together
# Photographs and paintings have far fewer pixels for each byte. A few kilobytes of flat colour can hold as
# many as a photograph, and take as long.
PIXELS_A_BYTE = 100
GAME_FLAT_PIXELS = 1_000_000_000  # beyond those
GAME_SVG_ELEMENTS = 3_000_000
CHARACTERS_AN_ELEMENT = 200  # a long path, or an embedded picture, counts as many
SVG_ELEMENTS = 100_000
SVG_DRAWN = 300_000  # elements and letters, with `use` expanded
SVG_EXPANDED_BYTES = 32 * 2**20  # of what we copy for `use`, or fill in for variables
SVG_ATTRIBUTES = 1_000_000
SVG_PARTS = 256  # attributes of one element
SVG_NESTING = 100
SVG_WITHIN_SVG = 2
SVG_STYLES = 500_000  # characters of style sheets; parsing them is slow
SVG_STYLE_STEPS = 3_000_000
SVG_FONTS = 20  # embedded
SVG_PIXELS = 40_000_000  # one that is rasterised gets no more
# Processor time for drawing one SVG once.
SVG_SECONDS = 10
SVG_SECONDS_A_MEGAPIXEL = 20
SVG_MOST_SECONDS = 90
# And for trying out all of a game's, at a small size.
GAME_SVG_SECONDS = 30
GAME_SECONDS_AN_SVG = 2

TEMPLATE_LENGTH = 5_000
TEMPLATE_OUTPUT = 20_000
TEMPLATE_DIGITS = 18  # longer whole numbers are slow to multiply, and can be chosen to hash alike
LOOP_STEPS = 10_000  # on one face, in templates and repeats together
SHAPES = 10_000  # on one face
DECK_SHAPES = 5_000_000  # on the different faces of one deck
DECK_WORK = 20_000_000  # as for a face, and not counting what is the same as on an earlier one
DECK_WORK_A_PIECE = 5_000  # on top of that
FACE_WORK = 800_000  # loops, templates and values multiply; a unit is about one simple operation
FACE_TEXT = 100_000  # characters set on one face
GRADIENT_STOPS = 32
LENGTH_MM = 5_000
