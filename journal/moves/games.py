"""The games. Importing one's `cues` and `keeping` registers its answers to `hooks.py`."""

from journal.moves.cards import keeping as _cards  # noqa: F401
from journal.moves.cards.cues import CardGame
from journal.moves.dice import keeping as _dice  # noqa: F401
from journal.moves.dice.cues import DiceGame
from journal.moves.hooks import Game
from journal.moves.sheets.cues import ConflictGame

GAMES: tuple[Game, ...] = (DiceGame(), CardGame(), ConflictGame())
