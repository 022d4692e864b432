"""The limits on what a journal holds. The docs state the same figures."""

WORDS = 20_000
NAME = 200
TYPED = 150_000  # a whole line: the words with their escapes, and two sides' aspects in full
NUMBER = 1_000
CHARACTERS = 1_000
ENTRIES = 5_000
ASPECTS = 100
SEGMENTS = 100
COUNT = 1_000_000_000
COUNTERS = 200
ALIASES = 20
SESSION = 1_000_000
DICE = 100
SIDES = 1_000
LINE_BYTES = 2**20
EXPORT_LINE_BYTES = 4 * LINE_BYTES  # since an escaped character takes up to three times the room
FILE_BYTES = 256 * 2**20
DEPTH = 9  # of a list inside others
NOTES_BYTES = 16 * 2**20
PICTURE_BYTES = 500_000  # as it is stored
PICTURE_SIDE = 1_600
PHOTO_BYTES = 40 * 2**20  # as it is given
PHOTO_PIXELS = 110_000_000
STRUCK = 500  # moves in one strike
