"""The words that fatelog itself puts in an account. No record holds them, so the sieve cannot look for them."""

import re

# Without those that are part of another. A test names any that the accounts have gained.
_OURS = """
about accepting accepts against amended april are aspect august author away back becomes begins better between bonus
by cards character cliffhanger closes compel complex complication concedes consequences continued costs dead december
deck df dice dies dilemma drawn draws each edit eight ends enter exhausted extra fails failure fate february five
flips for four free from gm goes gone has held hidden inserted invoked invokes item its january joins journal july
june kept known lapsed layers leaves left longer made makes march may must name newcomer nine note nothing november
npc october of only over owner place played player plays points prevails quest ran real refused refuses removed
rerolled rerolls reshuffle resolved retired revealed rising scene secret september session seven shown shows since six
standing starred status stood story strong struck succeeds success taken ten text then thread three tie tools true
turn two typed undone was what while win with words
"""


def could_be_ours(letters: str) -> bool:
    """For folded letters and digits. Numbers and dice such as 4dF are ours too."""
    return letters in _OURS or bool(re.fullmatch("[0-9df]+", letters))
