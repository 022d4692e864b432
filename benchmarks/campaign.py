"""The standard campaign: 300 moves to a session, and each scene adds three entries, a note and a secret fact.

Names share words with each other and with the prose, as real ones do. Run it to print the script for that many moves.
"""

import sys
from itertools import islice
from random import Random

SESSION, SCENES = 300, 9
_MOST_NPCS, _MOST_THINGS = 950, 4_900  # the oldest then leave, to stay within the journal's limits

PCS = {
    "Wren Alder": "Knows the River",
    "Osric Pell": "Honest to a Fault",
    "Mira Voss": "Quick Hands",
    "Bench": "Steady",
}
_SYLLABLES = "al bar cor dun el fen gar hal is jor kel lum mor nes or pra quin ros sar tor ul ver wyn yar zel".split()
_ADJECTIVES = """amber ashen bitter black broken cold copper crooked dim drowned empty far gilded grey hollow iron lame
long low narrow pale quiet red rusted salt silver slow sour still sunken tall thin white wild worn""".split()
_PLACES = """abbey arch bank bridge cellar chapel cove dock farm ford forge gate hall inn kiln landing lane market
marsh mill mine orchard pier quarry reach ridge stair tower vault weir well wharf wood yard""".split()
_THINGS = """axe bell book bottle bowl chain chart cloak coin cup drum flute glove hook horn key knife lamp ledger
letter lock mask mirror net oar pipe purse ring rope seal shield spear staff whistle""".split()
_VERBS = """asks about|bargains for|carries|counts|crosses to|drops|examines|finds|follows|forgets|guards|hides behind|
leans on|lifts|loses sight of|mends|passes|points at|remembers|searches|shoves|studies|turns from|waits by|watches"""
_TAILS = """before dawn|in the rain|without a word|as the tide turns|while the others argue|for the second time|at last|
and thinks better of it|though nobody asked|under a low sky|until the light fails|with both hands|once more"""


class Teller:
    def __init__(self, seed):
        self.random = Random(seed)
        self.npcs, self.things, self.taken = [], [], set()

    def one_of(self, choices):
        return self.random.choice(choices.split("|") if isinstance(choices, str) else choices).strip()

    def word(self):
        return "".join(self.random.choices(_SYLLABLES, k=self.random.randint(2, 3))).title()

    def new_name(self, nouns=None):
        while True:
            first = self.one_of(_ADJECTIVES).title() if nouns and self.random.random() < 0.5 else self.word()
            name = f"{first} {self.one_of(nouns).title() if nouns else self.word()}"
            if name not in self.taken:
                self.taken.add(name)
                return name

    def lately(self, names):
        """Mostly one of the latest, and now and then one from long ago."""
        return self.random.choice(names if self.random.random() < 0.1 else names[-6:])

    def sentence(self):
        who = self.lately(self.npcs) if self.npcs and self.random.random() < 0.4 else self.one_of(list(PCS))
        what = f"the {self.one_of(_ADJECTIVES)} {self.one_of(_THINGS + _PLACES)}"
        what = f"the {self.lately(self.things)}" if self.things and self.random.random() < 0.15 else what
        return f"{who.split()[0]} {self.one_of(_VERBS)} {what} {self.one_of(_TAILS)}."

    def prose(self):
        return " ".join(self.sentence() for _ in range(self.random.choice([1, 1, 1, 2, 3])))

    def scene(self):
        npc, place, item = self.new_name(), self.new_name(_PLACES), self.new_name(_THINGS)
        yield f"scene At the {place}"
        if len(self.npcs) >= _MOST_NPCS:
            yield f'retire "{self.npcs.pop(0)}"'
        while len(self.things) >= _MOST_THINGS:
            yield f'retire "{self.things.pop(0)}"'
        yield f"npc {npc} / {self.one_of(_ADJECTIVES).title()} Temper / Owes {self.word()}"
        yield f"place {place}: {self.sentence()}"
        yield f'item {item} --with "{self.one_of([npc, *PCS])}": {self.sentence()}'
        self.npcs.append(npc)
        self.things += [place, item]
        yield f"note {self.prose()}"
        yield f'about "{npc}" --secret: {self.prose()}'
        while True:
            yield from self.beat()

    def beat(self):
        pc, npc, luck = self.one_of(list(PCS)), self.lately(self.npcs), self.random.random()
        first, aspect = pc.split()[0].lower(), PCS[pc].split()[0].lower()
        if luck < 0.35:
            against = f'"{npc}"' if luck < 0.1 else self.random.randint(0, 4)
            yield f"roll {first} {aspect} vs {against}: {self.sentence()}"
            if self.random.random() < 0.3:
                yield f"invoke {first} {aspect} --free"
            yield f"outcome {first}: {self.prose()}"
        elif luck < 0.65:
            yield f"tell {self.prose()}"
        elif luck < 0.95:
            yield f'say "{self.one_of([pc, npc])}": {self.prose()}'
        else:
            yield f"count {first} crowns +{self.random.randint(1, 9)}"

    def lines(self):
        yield "new A Long Road --gm Ada --date 2026-01-01"
        yield from (f"pc {name} / {aspect} / Never Lost" for name, aspect in PCS.items())
        while True:
            for _ in range(SCENES):
                yield from islice(self.scene(), (SESSION - 2) // SCENES)
            yield f"tell {self.prose()}"
            yield f"end: {self.sentence()}"
            yield f"session --date 2026-01-01: The {self.one_of(_ADJECTIVES).title()} Night"


def script(moves, seed=0):
    return "".join(f"{line}\n" for line in islice(Teller(seed).lines(), moves))


if __name__ == "__main__":
    sys.stdout.write(script(int(sys.argv[1])))
