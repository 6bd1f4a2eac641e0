"""The most that a game may ask for. Each limit is far above real use; docs/limits.md lists them.

A name that begins with GAME_ is a total for the whole game. Seconds are of processor time.
"""

FORMAT = 1  # the newest game format that this version reads

FILE_BYTES = 8 * 2**20  # of a YAML, JSON or CSV file, or of the text in a workbook's sheet
EDIT_BYTES = 8 * 2**20  # of one edit sent by the preview's page
ASSET_BYTES = 64 * 2**20  # of a picture or a font
NESTING = 40  # levels of lists and mappings, of Markdown, or of a layout's groups
VALUES = 300_000  # values or cells in one file, with YAML's aliases expanded
GAME_VALUES = 600_000  # the same, in all of a game's files
SHARED_VALUES = 3_000_000  # values that all the decks take or filter; several decks may share one file
SEARCHED_FILES = 20_000  # files and folders looked through for a picture that is named without its folder
PULL_SECONDS = 60  # of the clock, to download one file
PULL_REDIRECTS = 10  # that one download follows
FINDINGS_PER_FILE = 200  # findings, after which a file is read no further

WOFF_BYTES = 32 * 2**20  # of one WOFF font when unpacked, which takes about a second a megabyte
GAME_FONT_BYTES = 512 * 2**20  # of all fonts; a collection counts again for each font taken from it
GAME_WOFF_BYTES = 128 * 2**20  # of all WOFF fonts, unpacked
GLYPHS_A_CHARACTER = 64  # glyphs that a font's substitutions make of one character
GLYPH_STEPS = 30_000  # lines and curves in one glyph; a hieroglyph has about a thousand
FONT_STEPS = 5_000_000  # those in all the glyphs used of one font; a few bytes can repeat an outline often

WORD_FILE_BYTES = 32 * 2**20  # of a word list or a dictionary
WORD_FILE_LINES = 3_000_000  # its lines, and also the words that a dictionary's affixes make
WORD_LENGTH = 60  # letters in a word, as the schemas have it
AFFIX_STEPS = 20_000_000  # steps to apply a dictionary's affix rules
AFFIX_LETTERS = 100_000_000  # letters in all the words that the rules make
AFFIX_CONDITIONS = 500_000  # characters in the rules' different conditions; a language has a few thousand

WORKBOOK_BYTES = 32 * 2**20  # of a workbook when unpacked
WORKBOOK_SHEETS = 100  # sheets in a workbook
WORKBOOK_ROWS = 1_000_000_000  # rows in a sheet, blank ones included
WORKBOOK_COLUMNS = 2**14  # columns in a sheet, as in any spreadsheet program
WORKBOOK_ELEMENTS = 3 * VALUES  # XML elements in a workbook
WORKBOOK_STYLES = 20_000  # XML elements for its styles; each costs the library as much as ten cells
WORKBOOK_REPEATED_BYTES = 256 * 2**20  # of an .ods file's attributes, with its repeated cells written out
NUMBER_FORMAT = 255  # characters in a cell's number format, as in Excel

SCHEMA_BYTES = 2**20  # of a deck's own schema
SCHEMA_PARTS = 1_000  # its objects, lists and booleans: each may be a schema to check
SCHEMA_VALUES = 10_000  # its values of any type
SCHEMA_CHECK_SECONDS = 10  # to check the schema itself; the largest takes about one
# To apply it to a deck. Each card earns its share when it is reached, so a large deck has what it needs and a
# schema that is stuck on one card is stopped early.
SCHEMA_SECONDS = 1
SCHEMA_MS_A_CARD = 2

PIECES = 50_000  # pieces in a game, counting copies
FACES_OF_A_DIE = 100  # faces on one declared die
DICE_FACES = 6 * PIECES  # faces on all of a game's declared dice, counting copies
SCORE_ROWS = 100  # rows on a score sheet
BOX_DEPTH_MM = 300  # the depth of a box
TILED_PAGES = 200  # pages for one piece that is larger than the paper
TILED_DECK_PAGES = 2_000  # pages for a deck of such pieces
PROSE_BYTES = 2**20  # of a rulebook's Markdown
PROSE_LINES = 20_000  # its lines
PROSE_SIGNS = 40_000  # its markup signs, such as brackets and stars; and also its paragraphs and cells
PROSE_PAGES = 1_000  # its printed pages
PROSE_COLUMNS = 30  # columns in one of its tables

CHECKED_VALUES = 3_000_000  # values that all of a game's checks look at
VALUES_COMPARED = 20  # of one card or face, for same, different or run
ROLLED_DICE = 500  # dice in one check's roll
EXACT_STEPS = 6_000_000  # steps to count one check's odds exactly, past which they are sampled
GAME_CHECK_STEPS = 200_000_000  # steps to find all the checks' odds

IMAGE_PIXELS = 120_000_000  # pixels in one picture
IMAGE_THINNESS = 10_000  # long side over short; to cover a box, a thinner one needs numbers too big for PDF
JPEG_SCANS = 64  # passes that a JPEG makes over the whole picture; a progressive one has about ten
GAME_PIXELS = 30_000_000_000  # pixels in all pictures
# A few kilobytes of flat colour can hold as many pixels as a photograph, and take as long to decode.
PIXELS_A_BYTE = 100  # pixels that each byte of a file pays for; photographs and paintings have far fewer
GAME_FLAT_PIXELS = 1_000_000_000  # pixels in all pictures beyond those paid for

GAME_SVG_ELEMENTS = 3_000_000  # elements in all SVGs
CHARACTERS_AN_ELEMENT = 200  # a long path or an embedded picture counts as an element for each so many
SVG_ELEMENTS = 100_000  # elements in one SVG
SVG_DRAWN = 300_000  # its elements and letters, with `use` expanded
SVG_EXPANDED_BYTES = 32 * 2**20  # of what we copy for `use`, or fill in for CSS variables
SVG_ATTRIBUTES = 1_000_000  # its attributes
SVG_PARTS = 256  # attributes of one element, and also the CSS variables that it inherits
SVG_NESTING = 100  # levels of elements
SVG_WITHIN_SVG = 2  # levels of SVG pictures embedded in each other
SVG_STYLES = 500_000  # characters of style sheets; parsing them is slow
SVG_STYLE_STEPS = 3_000_000  # steps to match the style sheets to the elements
SVG_FONTS = 20  # embedded fonts
SVG_PIXELS = 40_000_000  # pixels that an SVG gets when it is rasterised
SVG_SECONDS = 10  # to draw one SVG once
SVG_SECONDS_A_MEGAPIXEL = 20  # added to that
SVG_MOST_SECONDS = 90  # the cap on their sum
GAME_SVG_SECONDS = 30  # to try out all SVGs at a small size
GAME_SECONDS_AN_SVG = 2  # added to that for each

TEMPLATE_LENGTH = 5_000  # characters in a template
TEMPLATE_OUTPUT = 20_000  # characters in a value that it makes, or in one paragraph
TEMPLATE_DIGITS = 18  # digits in a whole number; longer ones are slow to multiply, and can be made to collide
LAYOUT_NESTING = 6  # levels of layouts within layouts
LOOP_STEPS = 10_000  # turns of loops on one face, in templates and repeats together
SHAPES = 10_000  # shapes on one face
FACE_WORK = 800_000  # simple operations for one face, since loops, templates and values multiply
FACE_TEXT = 100_000  # characters set on one face
DECK_SHAPES = 5_000_000  # shapes on the different faces of one deck
DECK_WORK = 20_000_000  # simple operations for a deck, not counting what is reused from an earlier face
DECK_WORK_A_PIECE = 5_000  # added to that for each piece
GRADIENT_STOPS = 32  # colours in a gradient
LENGTH_MM = 5_000  # any one length
PIECE_MM = 1_500  # a side of a piece, or of the paper
