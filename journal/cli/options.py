"""Options and argument types that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from events.errors import Refusal
from journal.cli.app import App
from journal.language import values

Callback = TypeVar("Callback", bound=Callable[..., Any])
PATH = click.Path(readable=False, path_type=Path)


def whole_number(what: str, lowest: int = 1, highest: int = 10**9) -> Callable[[object], int]:
    return lambda text: values.number(str(text).lstrip("#"), what, lowest, highest)


def seconds(text: str) -> float:
    if not 0 <= float(text) <= 3600:
        raise ValueError("it must be from 0 to 3,600 seconds.")
    return float(text)


def choice(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


move_number = whole_number("A move's number")
gm_option = click.option("--gm", is_flag=True, help="Add the GM's notes and hand.")
output_option = click.option("--output", type=PATH, metavar="FILE", help="Write to a file, never over a journal.")
layers_option = click.option(
    "--layers", type=whole_number("--layers", 1, 3), metavar="N", help="1 to 3 layers. Default: 3."
)
extra_option = click.option(
    "--extra", type=whole_number("--extra", 0, 3), metavar="N", help="House rule: start with 0 to 3 more cards."
)
rising_option = click.option("--rising", is_flag=True, help="House rule: solve the cheapest layer first.")


def session_option(default: str) -> Callable[[Callback], Callback]:
    def session(text: str) -> int | str:
        if str(text).lower() in ("last", "all"):
            return text.lower()
        return values.number(str(text), "--session, if not last or all,", 1, 10**9)

    return click.option(
        "--session", type=session, default=default, metavar="N|last|all", help=f"Which session. Default: {default}."
    )


def complete_words(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    """Names and cards for a shell's Tab."""
    from journal.language.completion import choices
    from projections.audience import visible

    app = ctx.ensure_object(App)
    try:
        with app.command():
            table = visible(app.timeline().table(), gm=False)
    except Refusal:
        return []
    command = "--player" if param.name == "player" else ctx.command.name or ""
    before = () if param.name == "player" else ctx.params.get("arguments") or ()
    if any(word.endswith(":") for word in before):
        return []
    # bash pastes a completion in unquoted, so anything but a plain word is left out.
    plain = (each for each in choices(table, command, before, start) if each.word.replace("-", "").isalnum())
    return [CompletionItem(each.word, help=values.name(each.about) if each.about else None) for each in plain]
