"""Read a move into an ask, against the table that its seat can see, and check that the seat may make it."""

from events.errors import Invalid, Refusal
from events.types.base import Ask
from events.types.cast import AspectAdded, CharacterJoined
from events.types.entries import EntryMade, EntryRenamed
from events.types.secrets import SecretPrepared, unwrapped
from journal.engine.call import Call
from journal.syntax import newcomers, values, wishes
from journal.syntax.lexer import Word
from journal.syntax.lookups import characters
from journal.syntax.parser import Parsed, UnknownCommand
from journal.syntax.reading import Typed
from projections.game.seats import Player, Seat
from projections.game.secrets import unveiled
from projections.game.state import Table
from projections.timeline.audience import Viewer, visible
from projections.timeline.timeline import Timeline


class StillSecret(Invalid):
    """Only for someone who sees secrets: the line would read if they were revealed."""


def require_seat(seat: Seat, parsed: Parsed) -> None:
    """What can be told before the journal is opened."""
    command = parsed.command
    if seat.kind == "owner":
        return
    if seat.kind not in command.seats.kinds:
        raise seat.refusal(f"use `{command.name}`", command.seats.who)
    for name, option in command.options.items():
        given = parsed.options.get(option.name or "")
        if name == "--output" and given is not None:
            raise seat.refusal("name a file", "the file's owner")
        if given and seat.kind != "gm" and (name in command.secret_options or (name == "--gm" and option.is_flag)):
            raise seat.refusal(f"use {name}", "the GM")


def ask_of(
    call: Call, parsed: Parsed, table: Table, today: Table, timeline: Timeline | None, earlier: Ask | None = None
) -> Ask:
    """`table` is where the move is to stand. `earlier` is the move that it replaces."""
    command, seat = parsed.command, call.seat
    require_seat(seat, parsed)
    player = Player(seat, table, today) if seat.kind == "player" else None
    if player and not command.seats.admits(player):
        raise seat.refusal(f"use `{command.name}` here", command.seats.who)
    secret = bool(parsed.options.get("secret"))
    hidden = secret or command.is_hidden
    # Nothing of a note or a secret carries over into a public move.
    kept = unwrapped(earlier) if earlier and (not earlier.is_hidden or (hidden and command.name != "reveal")) else None
    try:
        ask = _read(call, parsed, table, timeline, kept, with_secrets=hidden, is_latest=table is today)
    except Refusal as refusal:
        if hidden and call.viewer() is not Viewer.GM:
            _withhold_secret_names(refusal, table)
        may_be_secret = isinstance(refusal, Invalid) and call.viewer() is Viewer.GM and not hidden
        if may_be_secret and _reads_with_secrets(call, parsed, table, timeline):
            raise StillSecret(refusal.problem, "That is still secret: show it with `reveal NAME`.") from None
        raise
    is_new = isinstance(ask, CharacterJoined | AspectAdded | EntryMade) and "--secret" in command.options
    if is_new and not secret and wishes.bare_secret(parsed.options["arguments"]) is not None:
        raise wishes.Wish(can_be_secret=True, is_name=True)
    if isinstance(ask, EntryRenamed) and not secret and wishes.bare_secret(list(map(Word, ask.name.split()))):
        raise wishes.Wish(can_be_secret=True, is_name=True)
    if player and not command.seats.allows(player, ask):
        raise seat.refusal(f"use `{command.name}` like that", command.seats.who)
    return SecretPrepared.model_construct(ask=ask) if secret else ask


def reworded(ask: Ask, text: str) -> Ask:
    """For `amend M: TEXT`."""
    if isinstance(ask, SecretPrepared):
        return ask.model_copy(update={"ask": reworded(ask.ask, text)})
    if ask.text_field is None:
        raise Invalid("That move has no words or title.", "Retype it: `amend M MOVE`.")
    if ask.text_field != "words":
        return ask.model_copy(
            update={ask.text_field: values.name(text, "A title") if text.strip() or ask.needs_text else None}
        )
    words = values.story_words(text)
    if not words and ask.needs_text:
        raise Invalid("That move needs words.", "To take it out, use `strike`.")
    return ask.model_copy(update={"words": words})


def _read(
    call: Call,
    parsed: Parsed,
    table: Table,
    timeline: Timeline | None,
    earlier: Ask | None,
    *,
    with_secrets: bool,
    is_latest: bool = True,
) -> Ask:
    command = parsed.command
    options = parsed.own_options()
    options.pop("secret", None)
    secret = unveiled(visible(table, Viewer.GM)) if with_secrets else None
    typed = Typed(
        secret.table if secret else visible(table, Viewer.TABLE),
        command.form,
        list(options.pop("arguments")),
        options.pop("words", None),
        call.seat,
        earlier,
        secret,
        timeline,
        is_latest,
    )
    if parsed.speaker is not None:
        _find_speaker(call, typed, parsed.speaker)
    assert command.callback
    ask: Ask = command.callback(typed, **options)
    call.notices += typed.notices
    return ask


def _find_speaker(call: Call, typed: Typed, first: str) -> None:
    """`NAME: words` takes whole words only, since any sentence may begin with a word and a colon."""
    if newcomers.is_called_in(typed.table, typed.arguments):
        return
    cast = characters(typed.table)
    # `whisper: …` is speech only if that is someone's whole name.
    if wishes.without_wish(f"{' '.join(typed.arguments)}:") is not None and not cast.whole(typed.arguments):
        raise wishes.Wish
    if not (called := cast.called(typed.arguments)):
        raise UnknownCommand(first, call.catalog)
    typed.arguments = [Word.of(cast.names[cast.only(typed.arguments, called)], quoted=True)]


def _withhold_secret_names(refusal: Refusal, table: Table) -> None:
    """Rewords a refusal that names a secret, since the whole table may be reading it."""
    secrets = table.secrets
    names = [each.name for each in secrets.entries.values()] + [each.name for each in secrets.aspects.values()]
    if any(name in str(refusal) for name in names):
        refusal.problem = "That does not clearly name one thing that it can be used on."
        refusal.hint = "Type more of the name. `table --gm` lists the secrets."


def _reads_with_secrets(call: Call, parsed: Parsed, table: Table, timeline: Timeline | None) -> bool:
    if not (table.secrets.entries or table.secrets.aspects):
        return False
    try:
        _read(call, parsed, table, timeline, None, with_secrets=True)
    except Refusal as refusal:
        return refusal.kind != "invalid"
    return True
