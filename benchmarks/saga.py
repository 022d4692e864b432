"""A second campaign, of another shape: Fate, a large cast, long posts, pictures, whispers and many corrections."""

from random import Random

from PIL import Image, ImageDraw

from benchmarks.campaign import Teller

PCS = {"Wren Alder": "Jo", "Osric Pell": "Sam", "Mira Voss": "Kit", "Bench": "Lee", "Tam Reed": "Max"}
SKILLS = ("Fight", "Athletics", "Notice", "Will", "Rapport", "Lore")
_SCENES, _BEATS = 3, 14  # in a session, and in each of those


def script(sessions, folder, seed=0):
    """Draws its pictures into the folder. Its last session is still open."""
    teller, lines = Teller(seed), ["new The Long War --gm Ada --rules condensed --date 2026-01-01"]
    for name, player in PCS.items():
        lines.append(f"pc {name} / Veteran of the {teller.word()} March / Never Backs Down --player {player}")
        lines.append(f"sheet {name} / " + " / ".join(f"{skill} {at % 4 + 1}" for at, skill in enumerate(SKILLS)))
    for session in range(sessions):
        lines += [f"end: {teller.sentence()}", "session --date 2026-01-01"] if session else []
        lines += [f"picture {_drawn(folder, session)}: {teller.sentence()}", f"thread The {teller.new_name()} Affair"]
        for _ in range(_SCENES):
            lines += _scene(teller)
    return "".join(f"{line}\n" for line in lines)


def _scene(teller):
    npc, item = teller.new_name(), teller.new_name(["banner", "sword", "writ", "map"])
    teller.npcs.append(npc)
    teller.things.append(item)
    yield f"scene Before {teller.word()}"
    yield f"npc {npc} / Sworn to {teller.word()} --secret"
    yield f'sheet "{npc}" Fight 2 / Will 1 --secret'
    yield f'about "{npc}" --secret: {teller.prose()}'
    yield f'reveal "{npc}": {teller.sentence()}'
    yield f'item {item} --with "{npc}": {teller.sentence()}'
    yield f"aspect scene {teller.word()} Smoke --invokes 2"
    for _ in range(_BEATS):
        yield from _beat(teller, npc)
    yield f'hit "{npc}" 1'


def _beat(teller, npc):
    random, pc = teller.random, teller.one_of(list(PCS)).split()[0].lower()
    post, luck = " ".join(teller.prose() for _ in range(random.randint(4, 14))), random.random()
    if luck < 0.3:
        yield f"turn {pc}"
        yield f'roll {pc} {teller.one_of(SKILLS).lower()} vs "{npc}" fight: {teller.sentence()}'
        yield f"outcome {pc}: {teller.prose()}"
    elif luck < 0.6:
        yield f"tell {post}"
    elif luck < 0.75:
        yield f'say "{teller.lately(teller.npcs)}": {teller.prose()}'
    elif luck < 0.85:
        yield f"whisper {pc}: {teller.prose()}"
    else:
        yield f"tell {post}"
        yield teller.one_of(
            [f"amend last: {post} {teller.sentence()}", f"amend last: {post} So.", "strike last", "undo"]
        )


def _drawn(folder, number):
    random, image = Random(number), Image.new("RGB", (1200, 800), "wheat")
    for _ in range(60):
        ImageDraw.Draw(image).line([random.randrange(1200) for _ in range(4)], fill="black", width=3)
    image.save(folder / f"map-{number}.jpg")
    return f"map-{number}.jpg"
