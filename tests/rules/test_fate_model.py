"""Points, stress and consequences, beside a model that shares no code with the rules, through corrections."""

from copy import deepcopy
from random import Random

import pytest

from tests.support.fate import RULES

PCS = ["Ann", "Bo"]
SETUP = "pc Ann / Bold\npc Bo / Calm\nnpc Ogre / Huge\nnpc Rat / Small\nsheet Rat --stress 2\nscene One\n"
ASPECTS = {"Ann": "Bold", "Bo": "Calm", "Ogre": "Huge", "Rat": "Small"}
ABSORBS = {"mild": 2, "moderate": 4, "severe": 6}


class Refused(Exception):
    pass


def require(condition):
    if not condition:
        raise Refused


class Model:
    def __init__(self, rules):
        self.rules, self.points, self.pool = rules, dict.fromkeys(PCS, 3), 2
        self.physique, self.owed, self.taken = (dict.fromkeys(ASPECTS, 0) for _ in range(3))
        self.marked, self.wounds = ({who: set() for who in ASPECTS} for _ in range(2))
        self.out, self.latest, self.is_fighting = set(), {}, False

    def boxes(self, who):
        step = 0 if self.physique[who] < 1 else 1 if self.physique[who] < 3 else 2
        size = (
            2
            if who == "Rat"
            else {"accelerated": (3, 3, 3), "condensed": (3, 4, 6), "core": (2, 3, 4)}[self.rules][step]
        )
        return [1] * size if self.rules == "condensed" else list(range(1, size + 1))

    def pay(self, who, points):
        if who in PCS:
            self.points[who] += points
        else:
            self.pool += points
        require(self.pool >= 0 and min(self.points.values()) >= 0)

    def sheet(self, who, rating):
        self.physique[who] = rating

    def attack(self, who, other, bonus):
        lead = self.physique[who] + bonus - self.physique[other]
        roll = {"lead": {who: lead, other: -lead}, "paid": set(), "is_hit": False}
        self.latest |= {who: roll, other: roll}

    def invoke(self, who, owner):
        roll = self.latest.get(who)
        require(roll and not roll["is_hit"] and (who, owner) not in roll["paid"])
        roll["paid"].add((who, owner))
        roll["lead"] = {side: lead + (2 if side == who else -2) for side, lead in roll["lead"].items()}
        self.pay(who, -1)
        if owner != who and owner in roll["lead"] and (owner in PCS or (self.rules == "condensed" and who in PCS)):
            self.owed[owner] += 1

    def compel(self, who, is_accepted):
        self.pay(who, 1 if is_accepted else -1)

    def hit(self, who, severity):
        roll = self.latest.get(who)
        require(who not in self.out and roll and not roll["is_hit"] and roll["lead"][who] < 0)
        roll["is_hit"], left = True, -roll["lead"][who] - ABSORBS.get(severity, 0)
        if severity:
            require(who != "Rat" and severity not in self.wounds[who])
            self.wounds[who].add(severity)
            self.taken[who] += 1
        free = [(at, value) for at, value in enumerate(self.boxes(who)) if at not in self.marked[who]]
        if left > 0:
            used = free[:left] if self.rules == "condensed" else [box for box in free if box[1] >= left][:1]
            require(sum(value for _, value in used) >= left)
            self.marked[who] |= {at for at, _ in used}
        self.is_fighting = True

    def concede(self, who):
        require(who not in self.out)
        self.out.add(who)
        self.owed[who] += 1 + self.taken[who]
        self.is_fighting = True

    def end(self):
        require(self.is_fighting or any(self.owed[pc] for pc in PCS))
        self.settle()

    def settle(self):
        for pc in PCS:
            self.points[pc], self.owed[pc] = self.points[pc] + self.owed[pc], 0
        self.marked, self.taken, self.is_fighting = {who: set() for who in ASPECTS}, dict.fromkeys(ASPECTS, 0), False

    def scene(self):
        self.settle()
        self.pool, self.owed, self.out, self.latest = 2 + sum(self.owed.values()), dict.fromkeys(ASPECTS, 0), set(), {}

    def shown(self):
        return self.pool, [
            (self.points.get(who), self.owed[who], who in self.out, sorted(self.wounds[who]))
            + ([(value, at in self.marked[who]) for at, value in enumerate(self.boxes(who))],)
            for who in ASPECTS
        ]


def shown(table):
    return table["gm_points"], [
        (each["fate_points"], each["owed"], each["out"], sorted(taken["severity"] for taken in each["consequences"]))
        + ([(box["value"], box["marked"]) for box in each["stress"][0]["boxes"]],)
        for each in table["characters"]
    ]


def some_step(random, number):
    """A line, and the model's own words for it."""
    who, other = random.sample(list(ASPECTS), 2)
    rating, bonus, owner = random.randint(0, 4), random.randint(1, 3), random.choice([who, other])
    severity, is_accepted = random.choice([None, None, *ABSORBS]), random.random() < 0.6
    steps = {
        (f"sheet {who} Physique {rating}", "sheet", who, rating): 2,
        (f"roll {who} physique 0000 +{bonus} vs {other} physique 0000", "attack", who, other, bonus): 4,
        (f"invoke {who} {ASPECTS[owner]}", "invoke", who, owner): 4,
        (f"compel {who} {ASPECTS[who]} {'' if is_accepted else '--refused'}", "compel", who, is_accepted): 2,
        (f"hit {who} {f'--{severity} Wound {number}' if severity else ''}", "hit", who, severity): 12,
        (f"concede {who}", "concede", who): 0.7,
        ("turn --end", "end"): 0.7,
        (f"scene Place {number}", "scene"): 1,
    }
    return random.choices(list(steps), list(steps.values()))[0]


def after(model, steps):
    model = deepcopy(model)
    try:
        for _, method, *arguments in steps:
            getattr(model, method)(*arguments)
    except Refused:
        return None
    return model


@pytest.mark.parametrize("rules", RULES)
def test_the_table_agrees_with_the_model(blank, rules):
    random, story, done = Random(rules), [], set()
    blank.given(f"new T --gm Ada --rules {rules}\n{SETUP}sheet Rat Physique 0")
    for number in range(300):
        step, at = some_step(random, number), random.randrange(max(0, len(story) - 6), len(story) + 1)
        how = random.choice(["amend", "strike", "insert"]) if at < len(story) and random.random() < 0.3 else "play"
        if how == "play":
            at, line = len(story), step[0]
        else:
            line = f"{how} {story[at][0]} {'' if how == 'strike' else step[0]}"
        kept = story[: at + (how == "insert")], story[at + 1 :]
        new = [] if how == "strike" else [step]
        expected = after(Model(rules), [*(each for _, each in kept[0]), *new, *(each for _, each in kept[1])])
        answer = blank.type(line)
        if "error" in answer:
            # A correction may be refused for more: a later move must keep to the very roll that it was made for.
            assert expected is None or (how != "play" and "depends on" in answer["error"]["message"]), (line, answer)
            continue
        assert expected and shown(blank.table) == expected.shown(), line
        move = story[at][0] if how == "amend" else answer["move"]
        story = [*kept[0], *((move, each) for each in new), *kept[1]]
        done |= {how, step[1]}
    assert len(done) == 12, done
    blank.json("verify")
