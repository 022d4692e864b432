"""Turns a move's line into an ask, against the table that its seat can see, and checks that the seat may make it."""

import datetime
import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import PurePath

from events.errors import Hint, Illegal, Invalid, Refusal
from events.store.record import Record
from events.types import cast, entries, rolls, story, tallies
from events.types.base import Ask
from events.types.formatting import Formatting
from events.types.oracle import OracleAsked
from events.types.pictures import PictureId
from events.types.secrets import SecretPrepared, unwrapped
from journal.engine.call import Call, Request
from journal.moves.declaration import MoveCommand
from journal.moves.hooks import advice_on
from journal.moves.pictures import picture_named
from journal.syntax import values, wishes
from journal.syntax.arguments import worded
from journal.syntax.command import GENERAL, Command, UnknownCommand
from journal.syntax.lexer import Word
from journal.syntax.line import Line
from journal.syntax.lookups import characters, is_newcomer, is_someone_at, named, readers
from journal.syntax.names import Unknown
from journal.syntax.parser import as_speech
from journal.syntax.reading import Reading
from projections.table.audience import visible
from projections.table.seats import GM_SEAT, SCREEN, Seat
from projections.table.secrets import secrets_of, unveiled
from projections.table.state import Table
from projections.text.secrecy.labels import name_label
from projections.timeline.timeline import Timeline
from projections.topics.tallies import counter_named

_STALE = datetime.timedelta(hours=12)


class StillSecret(Invalid):
    """The line names a secret as if it were public. Only someone who sees secrets is told so."""


def require_seat(seat: Seat, line: Line) -> Command:
    """Returns the line's command, unless the line was refused or the seat may never use it or its options."""
    command = line.accepted()
    if not command.seats.permit(seat):
        raise seat.refusal(f"use `{command.name}`", command.seats.who)
    for option in (command.options[name] for name, _ in line.options if seat.kind != "owner"):
        if option.is_path and option not in GENERAL:
            raise seat.refusal("name a file", "the file's owner")
        if option.is_secret and seat.kind != "gm":
            raise seat.refusal(f"use {option.name}", "the GM")
    return command


def ask_of(
    call: Call, line: Line, table: Table, today: Table, timeline: Timeline | None, earlier: Ask | None = None
) -> Ask:
    """Returns the line's ask. `table` is where the move is to stand, and `earlier` is the move that it replaces."""
    line = _or_speech(call, line, table)
    seat, command = call.seat, require_seat(call.seat, line)
    assert isinstance(command, MoveCommand)
    if not command.seats.permit(seat, table, today=today):
        raise seat.refusal(f"use `{command.name}` here", command.seats.who)
    require_no_wish(line, table)
    hidden = line.has("--secret") or command.names_secrets
    # Nothing of a note or a secret carries over into a public move.
    kept = unwrapped(earlier) if earlier and (not earlier.is_hidden or line.is_secret) else None

    picture = _picture_of(call, command, line, timeline, kept)

    def read(*, with_secrets: bool) -> Ask:
        secret = unveiled(visible(table, GM_SEAT)) if with_secrets else None
        known = secret.table if secret else visible(table, SCREEN)
        reading = Reading(known, line, seat, kept, secret, timeline, table is today, command.kinds)
        reading.picture, reading.today = picture, visible(today, SCREEN)
        if line.is_speech:
            reading.left = _speaker(known, line)
        ask = command.read(reading)
        # A notice may name a secret, and the table may be reading.
        call.notices += reading.notices if not hidden or call.viewer().is_gm else []
        return ask

    try:
        ask = read(with_secrets=hidden)
    except Refusal as refusal:
        if hidden and not call.viewer().is_gm:
            _withhold_secret_names(refusal, table)
        elif not hidden and command.is_public and call.viewer().is_gm and _names_a_secret(refusal, table, read):
            way = "the line needs --secret" if "--secret" in command.options else "first show it with `reveal NAME`"
            raise StillSecret(refusal.problem, f"That is still secret, so {way}.") from None
        elif not hidden and not call.viewer().is_gm and _could_name_a_secret(refusal, seat, command):
            refusal.hints.append(Hint("If it is a secret, add --secret. `prep` lists those."))
        raise
    if not command.seats.permit(seat, table, ask, today):
        raise seat.refusal(f"use `{command.name}` like that", command.seats.who)
    if not hidden and call.viewer().is_gm:
        _require_no_twin(ask, table)
    return SecretPrepared.model_construct(ask=ask) if line.has("--secret") and not ask.is_hidden else ask


def _or_speech(call: Call, line: Line, table: Table) -> Line:
    """Returns `Hit Man: words` as speech if that is someone, and any other line as it is."""
    if (speech := as_speech(line)) is None or not characters(table).called(speech.arguments):
        return line
    # A whisper must never be said aloud by mistake.
    if line.is_secret and (not characters(table).whole(speech.arguments) or readers(table).found(line.arguments)):
        return line
    if line.head.islower() and not line.arguments:
        call.notices.append(f"That was speech. For the `{line.head}` move, give its words with --words.")
    return speech


def require_no_wish(line: Line, table: Table) -> None:
    """Refuses `> Whisper Wren: …` and the like, which only the table's names can tell from `> Whisper Hollow: …`."""
    if line.is_wish(is_someone_at(table)):
        raise wishes.Wish(can_be_secret="--secret" in line.accepted().options)


def named_file(command: Command, line: Line, seat: Seat) -> list[str]:
    """Returns each way to read the name of the file that a move names, if it does. Only the owner may."""
    if not (command.is_move and command.takes_path and line.arguments) or picture_named(line.arguments):
        return []
    if seat.kind != "owner":
        raise seat.refusal("name a file", "the file's owner; the pages upload a picture")
    first, last = line.arguments[0], line.arguments[-1]
    # A terminal pastes a dragged file as its shell would need it, and a name may hold any kind of space.
    typed = line.text[first.start : last.end].removesuffix(":")
    spellings = [" ".join(line.arguments), typed]
    with suppress(ValueError):
        spellings.append(" ".join(shlex.split(typed)))
    return spellings


def _picture_of(
    call: Call, command: Command, line: Line, timeline: Timeline | None, earlier: Ask | None
) -> PictureId | None:
    if spellings := named_file(command, line, call.seat):
        picture, name = call.attachments.read(spellings)
        if name_label(PurePath(name).stem) and not (line.has("--secret") or line.has("--words")):
            raise wishes.Wish(can_be_secret=True)
        return picture
    id = picture_named(line.arguments) or str((line.form or {}).get("picture") or "")
    if not (command.takes_path and id):
        return None
    # A seat that once saw a picture's id must not get it back after it was taken away.
    is_stored = call.seat.keeps_secrets and timeline is not None and timeline.store.pictures.has(id)
    if not (id in call.attachments or is_stored or id == getattr(earlier, "picture", None)):
        raise Invalid("There is no such picture.", "Add it again.")
    return id


def reworded(ask: Ask, text: str, formatting: Formatting | None) -> Ask:
    """Returns the ask with other words or another title, for `amend M: TEXT`."""
    if isinstance(ask, SecretPrepared):
        return ask.model_copy(update={"ask": reworded(ask.ask, text, formatting)})
    if ask.text_field is None:
        raise Invalid("That move has no words or title.", "Retype it: `amend M MOVE`.")
    if ask.text_field != "words":
        return ask.model_copy(
            update={ask.text_field: values.name(text, "A title") if text.strip() or ask.needs_text else None}
        )
    words = values.story_words(text)
    if not words and ask.needs_text:
        raise Invalid("That move needs words.", "To take it out, use `strike`.")
    return ask.model_copy(update=worded(type(ask), words, formatting))


def doubts(ask: Ask, table: Table, before: Record, request: Request) -> Iterator[str]:
    """Yields a notice for what may not have been meant, although the move was made."""
    number, viewer = table.session.number, request.viewer
    if isinstance(ask, story.SessionStarted):
        titled = re.match(r"(?:session )?#?([0-9]{1,7})\b", (ask.title or "").lower())
        if titled and int(titled[1]) != number:
            yield f"This is session {number}, and “{ask.title}” is only its title. --number sets the number."
    elif ask.is_play and not request.is_by_post and _age(before) > _STALE:
        yield f"The last move was over 12 hours ago, and this is still session {number}. `session` starts the next."
    if request.channel != "script" and (advice := advice_on(ask)):
        yield advice
    if ask.is_hidden and isinstance(unwrapped(ask), rolls.DiceThrown | OracleAsked) and not viewer.is_gm:
        yield "The result is not shown here, where the table may be looking. `prep` shows it."


def _require_no_twin(ask: Ask, table: Table) -> None:
    """Refuses a new public entry with a secret one's name. Call it only for someone who sees secrets."""
    hidden = [each for each in secrets_of(table).entries.values() if each.is_present and each.kind != "scene"]
    match ask:
        case rolls.RollMade(newcomer=str(name)) | story.CharacterSpoke(newcomer=str(name)):
            twins = named((each for each in hidden if each.is_character), "").called(name.split())
        case cast.CharacterJoined(npc=True) | entries.EntryMade():
            twins = named(hidden, "").whole([ask.name])
        case tallies.Counted():
            _require_no_secret_counter(ask, table)
            return
        case _:
            return
    for twin in twins:
        raise StillSecret(
            f"{secrets_of(table).entries[twin].name} is still secret, and that would make a second, in public.",
            f"Show it first with `reveal {twin}`, or choose another name.",
        )


def _could_name_a_secret(refusal: Refusal, seat: Seat, command: Command) -> bool:
    """True whatever the secrets are, since the table may be reading the answer."""
    is_unknown = isinstance(refusal, Unknown) and refusal.meant is None
    return is_unknown and seat.keeps_secrets and "--secret" in command.options


def _speaker(table: Table, line: Line) -> list[Word]:
    """Returns who speaks in `NAME: words`. Only whole words count, since any sentence may begin so."""
    words, present = line.arguments, characters(table)
    if is_newcomer(table, words):
        return words
    # `whisper: …` is speech only if that is someone's whole name.
    if wishes.in_words(f"{' '.join(words)}:", is_someone_at(table)) and not present.whole(words):
        raise wishes.Wish
    if not (called := present.called(words)):
        raise UnknownCommand(line.head, line.catalog)
    return [Word.naming(present.only(words, called))]


def _withhold_secret_names(refusal: Refusal, table: Table) -> None:
    """Rewords a refusal that names a secret, since the whole table may be reading it."""
    secrets = secrets_of(table)
    added = (pending.ask for pending in secrets.changing if isinstance(pending.ask, cast.AspectAdded))
    names = [entry.name for entry in secrets.entries.values()] + [each.name for ask in added for each in ask.aspects]
    if any(name in str(refusal) for name in names):
        refusal.problem = "That does not clearly name one thing that it can be used on."
        refusal.hints = [Hint("Type more of the name. `prep` lists the secrets.")]


def _names_a_secret(refusal: Refusal, table: Table, read: Callable[..., Ask]) -> bool:
    """True if a line that could not be read would read with the secrets on the table."""
    if not isinstance(refusal, Invalid) or isinstance(refusal, wishes.Wish) or not secrets_of(table).changing:
        return False
    try:
        read(with_secrets=True)
    except Refusal as again:
        return not isinstance(again, Invalid)
    return True


def _age(record: Record) -> datetime.timedelta:
    try:
        return datetime.datetime.now(datetime.UTC) - datetime.datetime.fromisoformat(record.at)
    except (ValueError, TypeError):
        # An import takes any text for a time.
        return datetime.timedelta()


def _require_no_secret_counter(ask: tallies.Counted, table: Table) -> None:
    whole = unveiled(table).table
    for who in (owner.who for owner in ask.owners if owner.who is None or table.has(owner.who)):
        if counter_named(whole, who, ask.name) and not counter_named(table, who, ask.name):
            raise Illegal(
                "That counter is secret, and the table would see its name.", "Add --secret, or `reveal` it first."
            )
