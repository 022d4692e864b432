from events.errors import Invalid, Refusal
from events.types import cast, entries
from events.types.base import Ask, CharacterId
from journal.rules.cast import require_room_for
from journal.syntax import values
from journal.syntax.command import Section, option, secret_option
from journal.syntax.lexer import Word, as_typed
from journal.syntax.lookups import aspects_of, characters, entry_named, named
from journal.syntax.reading import Typed
from projections.game.seats import GM, GM_ONLY, OWN_PC, Player, Seats

section = Section("The cast")
_ENTRY = "character, place, item or thread"


def _may_claim(player: Player, ask: cast.PlayerNamed) -> bool:
    unclaimed = not player.is_anothers(ask.who) and player.seat.is_called(ask.player)
    return unclaimed or (player.stands_in and player.acts_for(ask.who))


_OWN_NEW_PC = Seats(
    "the GM, and a player for a PC of their own",
    allows=lambda player, ask: player.seat.is_called(ask.player) and not player.is_anothers(ask.who),
)
_CLAIMANT = Seats("the GM, and a player who claims a PC that has none", allows=_may_claim)
_OWN_OR_SCENE = Seats(
    "the GM, and a player for their own PC or to add to the scene",
    allows=lambda player, ask: (ask.who is None and isinstance(ask, cast.AspectAdded)) or player.acts_for(ask.who),
)


@section.move("gm NAME [--change]", "gm Ada --change", GM_ONLY)
@option("--change", is_flag=True, help="Replace the present GM.")
def gm(typed: Typed, change: bool) -> Ask:
    """Name the GM."""
    if not typed.arguments:
        raise Invalid("The GM's name is missing.", "Type `gm NAME`. To narrate, start the line with `>`.")
    return cast.GmNamed(name=values.name(as_typed(typed.arguments)), change=change, words=typed.story())


@section.move(
    "pc NAME [/ ASPECT]... [--player NAME]",
    "pc Tam Reed / Born on a Barge / Cannot Swim --player Jo",
    _OWN_NEW_PC,
    "title",
)
@option("--player", metavar="NAME", help="Who plays them.")
def pc(typed: Typed, player: str | None) -> Ask:
    """Add a player's character."""
    name, aspects = _newcomer(typed)
    earlier = typed.was(cast.CharacterJoined)
    kept = (earlier and earlier.player) or (typed.seat.name if typed.seat.kind == "player" else None)
    for other in characters(typed.table).matches([name])[:1]:
        typed.notices.append(
            f"“{name}” also fits {typed.table.name(other)}, and there are now two. "
            "If you meant to say who plays them, undo this and type `player WHO NAME`."
        )
    return cast.CharacterJoined(name=name, player=kept if player is None else values.name(player), aspects=aspects)


@section.move("npc NAME [/ ASPECT]... [--secret]", "npc The Toll Keeper / Counts Everything Twice", GM, "title")
@secret_option()
def npc(typed: Typed) -> Ask:
    """Add one of the GM's characters."""
    name, aspects = _newcomer(typed)
    return cast.CharacterJoined(name=name, npc=True, aspects=aspects)


@section.move("player WHO NAME", "player wren Jo", _CLAIMANT, "title")
def player(typed: Typed) -> Ask:
    """Say who plays a PC from now on."""
    who, rest = _owner(typed, known_after=False)
    if who is None:
        typed.missing("A character is")
    return cast.PlayerNamed(who=who, player=values.title(rest) or typed.missing("The player's name is"))


@section.move("aspect WHO|scene ASPECT [/ ASPECT]... [--drop]", "aspect scene Thick Fog", _OWN_OR_SCENE, "title")
@option("--drop", is_flag=True, help="Drop it instead.")
@secret_option()
def aspect(typed: Typed, drop: bool) -> Ask:
    """Add aspects to a character or the scene, or drop one."""
    who, rest = _owner(typed, known_after=drop)
    if drop:
        dropped = aspects_of(typed.table, who).one(rest or typed.missing("The aspect is"))
        return cast.AspectDropped(who=who, aspect=dropped)
    return cast.AspectAdded.of(who, _aspects(values.new_names(rest) or typed.missing("The aspect is")))


@section.move("rename NAME [ASPECT] --to NEW", "rename wren --to Captain Wren", OWN_PC, "title")
@option("--to", required=True, metavar="NEW", help="The new name.")
@secret_option()
def rename(typed: Typed, to: str) -> Ask:
    """Rename a character, an aspect, a place, an item or a thread.

    Earlier moves keep the old name. To mend a typing slip everywhere, `amend` the move that made it.
    """
    name, words = values.name(to, "A name or aspect"), typed.arguments or typed.missing("A name is")
    is_entry = bool(named(typed.changeable(), _ENTRY).found(words)) and not words[0].means("scene")
    try:
        who, rest = _owner(typed, known_after=True)
        if rest and not (typed.secret and is_entry):
            return cast.AspectRenamed(who=who, aspect=aspects_of(typed.table, who).one(rest), name=name)
        if who is None:
            raise Invalid("A scene's title is changed with `amend M: TITLE`.", "`log` shows its move number.")
        if not is_entry:
            return entries.EntryRenamed(who=who, name=name)
    except Refusal:
        if not is_entry:
            raise
    return entries.EntryRenamed(who=entry_named(typed.changeable(), words, _ENTRY, characters_first=True), name=name)


@section.move("retire NAME [--dead|--away][: WORDS]", "retire osric --away: He stays on the far bank.", OWN_PC)
@option("--dead", is_flag=True, help="They died.")
@option("--away", is_flag=True, help="They are away for now.")
@secret_option()
def retire(typed: Typed, dead: bool, away: bool) -> Ask:
    """Take someone or something out of the story. The name is free again."""
    if dead and away:
        raise Invalid("They are either dead or away.", "Leave one of the two out.")
    if named(typed.changeable(), _ENTRY).found(typed.arguments):
        who = entry_named(typed.changeable(), typed.arguments, _ENTRY, characters_first=True)
    else:
        who = typed.only_who()
    return entries.EntryRetired(who=who, why="dead" if dead else "away" if away else "retired", words=typed.story())


@section.move("return WHO[: WORDS]", "return osric: He wades ashore.", OWN_PC)
def return_(typed: Typed) -> Ask:
    """Bring back someone who left, with their aspects.

    A PC has the fate points that they left with in the same session, and otherwise a joiner's.
    """
    words = typed.arguments or typed.missing("A character is")
    # Of several who had one name, the latest to have joined.
    gone = {each.name: each for each in typed.table.entries() if not each.is_present}.values()
    if not named(gone, "").found(words) and (present := characters(typed.table).found(words)):
        return entries.EntryReturned(who=present[0])
    people = [each for each in gone if each.is_character]
    who = entry_named(people if named(people, "").found(words) else gone, words, "one who has left")
    return entries.EntryReturned(who=who, words=typed.story())


def _newcomer(typed: Typed) -> tuple[str, tuple[cast.Aspect, ...]]:
    name, *aspects = values.new_names(typed.arguments, loose=True) or typed.missing("The name is")
    return name, _aspects(aspects)


def _aspects(names: list[str]) -> tuple[cast.Aspect, ...]:
    require_room_for(len(names))
    return tuple(cast.Aspect(name=name) for name in names)


def _owner(typed: Typed, *, known_after: bool) -> tuple[CharacterId | None, list[Word]]:
    """A character, or None for the scene, and the words after, which may name something known or something new."""
    words, cast_names = typed.arguments or typed.missing("A character is"), characters(typed.table)
    size, whole = cast_names.longest(words, whole=True)
    if not whole and words[0].without_colon().lower() == "scene":
        return None, words[2:] if words[1:2] == ["/"] else words[1:]
    if "/" in words[max(size, 1) :]:
        slash = words.index(Word("/"), max(size, 1))
        if cast_names.found(words[:slash]):
            return cast_names.one(words[:slash]), words[slash + 1 :]
    if known_after:
        return typed.who(words)
    # New words could be anything, so they are never taken for part of a name.
    return cast_names.only(words[: size or 1], whole or cast_names.found(words[:1])), words[size or 1 :]
