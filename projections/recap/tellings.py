"""Each topic's way of telling its moves. Only the recap needs these, so a move does not import them."""

from importlib import import_module

from projections.prose import secrets as secrets
from projections.prose.strands import Strand
from projections.topics import TOPICS

TELLINGS = [import_module(f"{type(topic).__module__.rpartition('.')[0]}.telling") for topic in TOPICS]
STRANDS: list[type[Strand]] = [telling.STRAND for telling in TELLINGS if hasattr(telling, "STRAND")]
