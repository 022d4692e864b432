"""A Fate table in the middle of a fight: five PCs, twenty NPCs and three clocks."""

PCS = {
    "Wren Alder": ("Jo", "Ferry Pilot Who Knows Every Eddy of the Long River", "In Debt to the Toll House"),
    "Osric Pell": ("Sam", "Once a Customs Man", "Honest to a Fault"),
    "Mara Voss": ("Kit", "Duellist of the Lamp Guild", "Never Backs Down"),
    "Brother Ilex": ("Lee", "Bell Ringer Without a Bell", "Hears the Drowned"),
    "Tamsin Reed": ("Max", "Smuggler's Clever Daughter", "Owes Everyone Something"),
}
FIGHTERS = ("Ghoul", "Bell Warden", "Eel Priest", "Lantern Thief")
BYSTANDERS = [
    f"{first} {last}" for first in ("Anna", "Cole", "Dirk", "Fenn") for last in ("Quay", "Nettle", "Hythe", "Sluice")
]
SKILLS = "+4 Fight / +3 Athletics, Notice / +2 Physique, Stealth, Will / +1 Lore, Rapport, Shoot, Empathy"

FIGHT = "\n".join(
    [
        "new The Drowned Bell --gm Ada --rules condensed",
        *(
            f"pc {name} / {concept} / {trouble} / Friend of the Marsh Folk / Quick With a Knot --player {player}"
            for name, (player, concept, trouble) in PCS.items()
        ),
        *(f"sheet {name} / {SKILLS}" for name in PCS),
        "stunt wren / Deep Lungs +2: When she is under water.",
        "count wren crowns 12",
        "count party rations 6/10",
        *(f"npc {name} / Minds the Nets" for name in BYSTANDERS),
        *(f"npc {name} / Cold as the River / Hates the Light" for name in FIGHTERS),
        "sheet ghoul Fight 3 / Athletics 1 --stress 3",
        "clock The tide 6\nclock The watch arrives 4\nclock The bell cracks 8\ntick tide 4",
        "aspect game The River Keeps What It Takes",
        "scene The flooded belfry",
        "aspect scene Slick Stairs",
        "aspect scene Swinging Rope --invokes 2",
        "tell Black water climbs the stair, and something climbs with it.",
        "say eel: Ring it, and we all go under.",
        "turn warden\nhit osric 4 --mild Wrenched Knee\nturn mara\nhit lantern --out\nhit ghoul 1\nturn wren",
    ]
)
