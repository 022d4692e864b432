"""The slots of a phrasing. Each takes only words that fit the table as it stands, and gives what a line calls them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, TypeVar

from events.text import simplified
from events.types.base import CharacterId, EntryId
from journal.assist import english
from journal.assist.english import DETERMINERS, bases, is_among
from journal.assist.shapes import SHAPES, is_condition, is_wound
from journal.syntax.command import Catalog
from journal.syntax.lookups import aspects_of, characters, named
from journal.syntax.names import FILLER, Names
from projections.table.notebook import Entry, is_present
from projections.table.seats import Seat
from projections.table.state import Table
from projections.text.typos import is_slip
from projections.text.words import SMALL_WORDS, SUBJECTS
from projections.topics.dice import rolls_of
from projections.topics.tallies import counters_of

Key = TypeVar("Key")
_PARTY = ("party", "crew", "group", "team", "we", "us", "they", "them")
_EVERYONE = (
    "everyone",
    "everybody",
    "all",
    "we all",
    "they all",
    "each pc",
    "each of them",
    "all of them",
    "they each",
    "we each",
    "each of us",
    "all of us",
)
_NO_THING = frozenset({"fp", "fate", "point", "pool", "gm", "scene", "everyone", "up", "back", "aspect", "bonus"})
# The slots that look at the others.
_DEPENDENT = (
    "LEVEL",
    "GIVEN",
    "HELD",
    "UNHELD",
    "ASPECT",
    "COUNTER",
    "HARM",
    "VITAL",
    "WEALTH",
    "SPENT",
    "GOODS",
    "COUNTABLE",
)


class Fill:
    """What stands for a slot in a line. Its attributes can stand there too, as in `{ITEM.holder}`."""

    def __init__(self, text: object = "", id: Any = None, **more: object) -> None:
        self.text, self.id = str(text), id
        vars(self).update({"or_one": self.text or 1} | more)

    def __str__(self) -> str:
        return self.text


Filled = Mapping[str, Fill]


class Slots:
    """Each method in capitals is a slot. It is given the typed words and the slots before it, in this order."""

    def __init__(self, table: Table, seat: Seat, catalog: Catalog) -> None:
        self._table, self._seat, self._catalog = table, seat, catalog
        self._cast = characters(table)
        self._kinds: dict[str, Names[EntryId]] = {}
        self._alone: dict[tuple[str, str], Fill | None] = {}

    def may_fit(self, slot: str, typed: str) -> bool:
        """False if the words cannot fit the slot, whatever stands in the others."""
        return slot in _DEPENDENT or self._fill(slot, typed, {}) is not None

    def filled(self, typed: Mapping[str, str], line: str) -> Filled | None:
        """Returns every slot's text, or None if some words do not fit theirs. One that was left out is empty."""
        filled = defaultdict(Fill, LINE=Fill(line), COMMAND=Fill(re.split(r"\W", line.lower())[0]), **self._implied)
        for slot in (each for each in (*SHAPES, *vars(Slots)) if each in typed):
            if (fill := self._fill(slot, typed[slot], filled)) is None:
                return None
            filled[slot] = fill
        # A reason is part of a sentence, so the whole line becomes the story's words.
        filled["REASONED"] = Fill(line * ("WHY" in typed))
        return filled

    def _fill(self, slot: str, typed: str, filled: Filled) -> Fill | None:
        if slot in SHAPES:
            text = SHAPES[slot](typed)
            return None if text is None else Fill(text, typed.lower())
        method: Callable[[str, Filled], Fill | None] = getattr(self, slot)
        if slot in _DEPENDENT:
            return method(typed, filled)
        if (slot, typed) not in self._alone:
            self._alone[slot, typed] = method(typed, {})
        return self._alone[slot, typed]

    def WHO(self, typed: str, _: Filled) -> Fill | None:
        """A character who is present. If several fit, the words stay as they are, for the refusal to list them."""
        own = [pc.id for pc in self._table.pcs if self._seat.is_called(pc.player)]
        hits = own[:1] * (len(own) == 1) if typed.lower() in ("i", "me") else _called(self._cast, typed)
        if not hits and len(typed) > 2 and typed.isalpha() and typed.lower() not in SMALL_WORDS | FILLER:
            hits = [] if typed.lower() in (*self._catalog.names, *_PARTY) else self._cast.matches([typed])
        if len(hits) > 1:
            return Fill(" ".join(_bare(typed)), hits[0])
        return Fill(_word_for(self._cast, hits[0], typed), hits[0]) if hits else None

    def WHOM(self, typed: str, filled: Filled) -> Fill | None:
        return self._fill("WHO", typed, filled)

    def NPC(self, typed: str, filled: Filled) -> Fill | None:
        return self._who_if(typed, filled, lambda who: self._table.entry(who).npc)

    def STRANGER(self, typed: str, filled: Filled) -> Fill | None:
        """An NPC who keeps no counter, so that a payment changes nothing of theirs."""
        return self._who_if(typed, filled, lambda who: self._table.entry(who).npc and not counters_of(self._table, who))

    def PLAYER(self, typed: str, _: Filled) -> Fill | None:
        """A player or the GM, by a name that no character has."""
        return Fill(typed) if is_person(self._table, typed) else None

    def ROLLER(self, typed: str, filled: Filled) -> Fill | None:
        return self._who_if(typed, filled, rolls_of(self._table).open_of)

    def ROLLING(self, typed: str, filled: Filled) -> Fill | None:
        """A roller, or a pronoun while a roll is open, for which the line needs no name."""
        is_pronoun = typed.lower() in SUBJECTS and rolls_of(self._table).open
        return Fill() if is_pronoun else self.ROLLER(typed, filled)

    def HELPER(self, typed: str, filled: Filled) -> Fill | None:
        """Someone who is outside an open roll. A PC's `ally` is the one PC in it, where an NPC could be helped too."""
        table = self._table
        if not (
            helper := self._who_if(typed, filled, lambda who: any(not roll.side(who) for roll in rolls_of(table).open))
        ):
            return None
        rollers = [side.who for roll in rolls_of(table).open if not roll.side(helper.id) for side in roll.sides]
        pcs = [who for who in rollers if not table.entry(who).npc]
        is_clear = len(pcs) == 1 < len(rollers) and not table.entry(helper.id).npc
        return Fill(helper, helper.id, ally=f" {self._cast.handle(pcs[0])}" if is_clear else "")

    def WOUNDED(self, typed: str, filled: Filled) -> Fill | None:
        """Someone with exactly one aspect that is a wound."""
        if not (who := self._fill("WHO", typed, filled)):
            return None
        own = aspects_of(self._table, who.id)
        wounds = [id for id, name in own.names.items() if is_wound(name) or is_condition(name)]
        return Fill(who, who.id, wound=own.handle(wounds[0], longest=True)) if len(wounds) == 1 else None

    def OWNER(self, typed: str, filled: Filled) -> Fill | None:
        """Whoever can keep a counter."""
        if " ".join(_bare(typed)) in _PARTY:
            return Fill("party")
        return Fill("everyone") if typed.lower() in _EVERYONE else self._fill("WHO", typed, filled)

    def GROUP(self, typed: str, filled: Filled) -> Fill | None:
        return Fill("everyone") if " ".join(_bare(typed)) in _PARTY or typed.lower() in _EVERYONE else None

    def ENTRY(self, typed: str, filled: Filled) -> Fill | None:
        return self._entry(typed, lambda each: each.is_character) or self._entry(typed, lambda each: True)

    def GONE(self, typed: str, _: Filled) -> Fill | None:
        return None if _called(self._cast, typed) else self._entry(typed, lambda each: each.status == "away")

    def OPEN(self, typed: str, _: Filled) -> Fill | None:
        """An open thread or a clock, unless the words are a character's name."""
        found = self._entry(typed, lambda each: each.can_be_resolved and each.is_present)
        return None if _called(self._cast, typed) else found

    def CLOCK(self, typed: str, _: Filled) -> Fill | None:
        if not (fill := self._present("clock", typed)):
            return None
        clock = self._table.entry(fill.id)
        return Fill(fill, fill.id, filled=clock.filled, left=clock.size - clock.filled)

    def LEVEL(self, typed: str, filled: Filled) -> Fill | None:
        """How full the clock is to be. It gives the change."""
        found = re.fullmatch(r"([0-9]{1,3})(?:/[0-9]+)?", typed)
        return found and Fill(int(found[1]) - self._table.entry(filled["CLOCK"].id).filled)

    def ITEM(self, typed: str, filled: Filled) -> Fill | None:
        if not (fill := self._present("item", typed)):
            return None
        # In "takes wren", an item called Wren's Ring is not meant.
        if _called(self._cast, typed) and not _bare(typed)[-1].startswith(
            simplified(self._table.name(fill.id)).split()[-1]
        ):
            return None
        who = self._table.entry(fill.id).holder
        holder = "scene" if who is None else (self._cast if who in self._cast.names else self._entries).handle(who)
        return Fill(fill, fill.id, holder=holder)

    def GIVEN(self, typed: str, filled: Filled) -> Fill | None:
        """An item that WHO gives. Its `giver` is WHO, unless nobody holds it."""
        item = self._fill("ITEM", typed, filled)
        return item and Fill(item, item.id, giver=filled["WHO"] if self._table.entry(item.id).holder else "scene")

    def HELD(self, typed: str, filled: Filled) -> Fill | None:
        """An item that WHO holds."""
        item = self._fill("ITEM", typed, filled)
        return item if item and self._table.entry(item.id).holder == filled["WHO"].id else None

    def UNHELD(self, typed: str, filled: Filled) -> Fill | None:
        """An item that WHO does not hold. "a lantern" means a new item, so it does not match an existing one."""
        is_other = self.HELD(typed, filled) or typed.lower().startswith(("a ", "an "))
        return None if is_other else self._fill("ITEM", typed, filled)

    def THING(self, typed: str, _: Filled) -> Fill | None:
        """The name of a new item, which is nothing like a name in the story."""
        words = typed.split()[typed.split()[0].lower() in DETERMINERS :]
        is_name = 0 < len(words) <= 4 and all(re.fullmatch(r"[^\W\d][\w'’-]*", word) for word in words)
        if not is_name or any(word.lower() in SMALL_WORDS - {"of"} or is_among(word, _NO_THING) for word in words):
            return None
        rivals = named((each for each in self._table.entries() if each.is_character or each.kind == "item"), "")
        if rivals.found(words) or _called(rivals, words[-1]) or self._counters(typed, {}):
            return None
        return None if not words[0].endswith("s") and _called(self._cast, words[0]) else Fill(" ".join(words))

    def GEAR(self, typed: str, filled: Filled) -> Fill | None:
        """A new item that is plainly a thing to carry, unlike a hard look. With `his`, it is not new."""
        first, noun = typed.lower().split()[0], typed.lower().partition(" of ")[0].split()[-1]
        is_new = first in ("a", "an", "the", "some") or first not in DETERMINERS
        return self.THING(typed, filled) if is_new and is_among(noun, english.GEAR) else None

    def ASPECT(self, typed: str, filled: Filled) -> Fill | None:
        """An aspect of WHO or, if the phrasing names nobody, of anyone or the scene."""
        owners: list[CharacterId | None] = [filled["WHO"].id] if "WHO" in filled else [None, *self._cast.names]
        scopes = ((who, aspects_of(self._table, who)) for who in owners)
        hits = [(who, own, id) for who, own in scopes for id in _called(own, typed)]
        if len(hits) != 1:
            return None
        who, own, id = hits[0]
        return Fill(_word_for(own, id, typed), id, owner=self._cast.handle(who) if who else "scene")

    def COUNTER(self, typed: str, filled: Filled) -> Fill | None:
        """A counter that the owner keeps, or else the party. With no owner, it is one that only one of them keeps."""
        found = self._counters(typed, filled)
        return found[0] if len(found) == 1 else None

    def TALLY(self, typed: str, _: Filled) -> Fill | None:
        """Anyone's counter."""
        return next(iter(self._counters(typed, {})), None)

    def HARM(self, typed: str, filled: Filled) -> Fill | None:
        """What a blow adds to, such as stress."""
        return self.COUNTABLE(typed, filled) if is_among(typed, english.HARM) else None

    def VITAL(self, typed: str, filled: Filled) -> Fill | None:
        """A counter that a blow takes from, such as hp. `hp damage` is that too."""
        name = re.sub(r"(?i) (?:of )?(?:damage|dmg|harm|loss)$", "", typed)
        return self.COUNTER(name, filled) if is_among(name, english.VITALS) else None

    def WEALTH(self, typed: str, filled: Filled) -> Fill | None:
        """What is surely gained when it is taken, such as gold."""
        return self.COUNTABLE(typed, filled) if is_among(typed.split()[-1], english.WEALTH) else None

    def SPENT(self, typed: str, filled: Filled) -> Fill | None:
        """A counter that goes down when it is spent. In some games, spending stress raises it."""
        return None if is_among(typed, english.HARM) else self.COUNTER(typed, filled)

    def GOODS(self, typed: str, filled: Filled) -> Fill | None:
        """A counter, or a new one for something that tables often count."""
        is_goods = is_among(typed.split()[-1], english.GOODS) or self._counters(typed, {})
        return self.COUNTABLE(typed, filled) if is_goods else None

    def COUNTABLE(self, typed: str, filled: Filled) -> Fill | None:
        """A counter, or a new one for any noun. One of a thing is not yet a count."""
        if known := self.COUNTER(typed, filled):
            return known
        if "N" in filled and filled["N"].id in ("a", "an"):
            return None
        words, owner = typed.lower().split(), _owner(filled)
        is_noun = len(words) < 3 and all(word.isalpha() and word not in SMALL_WORDS for word in words)
        if not is_noun or any(is_among(word, english.MEASURES) for word in words) or _called(self._cast, words[0]):
            return None
        if any(is_among(word, english.AMOUNTS) for word in words) or self._would_be_misread(words, filled):
            return None
        return Fill(self.TALLY(typed, filled) or typed, owner=owner)

    def _would_be_misread(self, words: list[str], filled: Filled) -> bool:
        """True if a new counter of that name is likelier a change to one that is kept, as `damage` is to `hp`."""
        is_harm = any(is_among(word, english.HARM) for word in words)
        kept = [*english.VITALS] if is_harm else []
        return any(self._counters(word, filled) for word in (*kept, *(words if len(words) > 1 else ())))

    def SKILL(self, typed: str, _: Filled) -> Fill | None:
        return Fill(typed) if typed.title() in self._table.rule_set.skills else None

    def MANNER(self, typed: str, filled: Filled) -> Fill | None:
        if typed.lower().startswith("to ") and self.OWNER(typed[3:], filled):
            return Fill(f"({typed})")
        return re.fullmatch(r"\([^()]+\)|\[[^][]+\]", typed) and Fill(f"({typed[1:-1]})")

    def HELPED(self, typed: str, _: Filled) -> Fill | None:
        """A command to ask for help with."""
        return next((Fill(each) for each in self._catalog.names if each in bases(typed.lower())), None)

    def _who_if(self, typed: str, filled: Filled, test: Callable[[CharacterId], object]) -> Fill | None:
        who = self._fill("WHO", typed, filled)
        return who if who and test(who.id) else None

    def _present(self, kind: str, typed: str) -> Fill | None:
        # Most rows are ruled out here, without a search of every name in a long campaign.
        if kind not in self._kinds:
            self._kinds[kind] = named(
                (each for each in self._table.notebook.where(is_present) if each.kind == kind), ""
            )
        among = self._kinds[kind]
        return self._entry(typed, lambda each: each.id in among.names) if _called(among, typed) else None

    def _entry(self, typed: str, test: Callable[[Entry], bool]) -> Fill | None:
        hits = [id for id in _called(self._entries, typed) if test(self._table.entry(id))]
        hits = [id for id in hits if self._table.entry(id).is_present] or hits
        if len(hits) != 1:
            return Fill(" ".join(_bare(typed)), hits[0]) if hits else None
        return Fill(_word_for(self._entries, hits[0], typed), hits[0])

    @cached_property
    def _implied(self) -> dict[str, Fill]:
        """Who gives fate points, and the PC in an open roll if there is only one."""
        rolling = [pc.id for pc in self._table.pcs if rolls_of(self._table).open_of(pc.id)]
        roller = self._cast.handle(rolling[0]) if len(rolling) == 1 else "WHO"
        return {"GM": Fill("gm" if self._table.gm else "pool"), "ONLY_ROLLER": Fill(roller)}

    @cached_property
    def _entries(self) -> Names[EntryId]:
        return named(self._table.entries(), "")

    def _counters(self, typed: str, filled: Filled) -> list[Fill]:
        owner, table, wanted = _owner(filled), self._table, " ".join(_bare(typed))

        def kept_by(owners: Iterable[CharacterId | None]) -> Iterator[Fill]:
            for who in owners:
                for name in (each.name for each in counters_of(table, who)):
                    if bases(wanted) & bases(simplified(name)) or is_slip(wanted, simplified(name)):
                        yield Fill(name, name, owner=self._cast.handle(who) if who else "party")

        if owner is None:
            return list(kept_by([None, *table.characters]))
        if owner.text == "everyone":
            return [Fill(each, each.id, owner=owner) for each in kept_by(pc.id for pc in table.pcs)][:1]
        return list(kept_by([owner.id])) or list(kept_by([None]))


def is_person(table: Table, word: str) -> bool:
    """True if the word is a player's name or the GM's, and no character's."""
    people = {simplified(name) for name in (table.gm, *(pc.player for pc in table.pcs)) if name}
    return simplified(word) in people and not characters(table).matches([word])


def _owner(filled: Filled) -> Fill | None:
    return filled.get("OWNER") or filled.get("GROUP") or filled.get("WHO")


def _bare(typed: str) -> list[str]:
    """Returns the folded words, without an article or quotes."""
    words = simplified(typed).strip('"').split()
    return words[1:] if len(words) > 1 and words[0] in DETERMINERS else words


def _called(names: Names[Key], typed: str) -> list[Key]:
    """Returns those whose names hold the typed words, whole: as they are, as plurals, or else with one slip."""
    words = _bare(typed)
    if not words or all(word in SMALL_WORDS | FILLER or not word[0].isalnum() for word in words) or len(words) > 4:
        return names.whole(words) if len(words) > 1 else []
    if not all(word[-1].isalnum() for word in words) or words[0] in SMALL_WORDS or words[-1] in SMALL_WORDS:
        return names.whole(words)
    return names.called(words) or names.nearly_called(words, lambda word, part: bool(bases(word) & bases(part)))


def _word_for(names: Names[Key], key: Key, typed: str) -> str | None:
    """Returns one word that names the thing, and where it can, the one that was typed."""
    handles = (names.handle(key, word[:3]) for word in reversed(_bare(typed)) if word not in SMALL_WORDS)
    return next(filter(None, handles), None) or names.handle(key)
