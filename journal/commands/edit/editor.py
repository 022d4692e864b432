"""The user's own editor."""

import os
import shutil
import subprocess

import click

from events.errors import Invalid
from journal.commands.shells import shell_word


def open_in_editor(name: str) -> None:
    """$VISUAL or $EDITOR is a program's path, whatever it holds, or else a line for the shell, as git takes it."""
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    try:
        if not editor:
            click.edit(filename=name)
        elif program := shutil.which(os.path.expanduser(editor)):  # noqa: PTH111, leaves an unknown ~name
            subprocess.run([program, name], check=True)
        else:
            subprocess.run(f"{editor} {shell_word(name)}", shell=True, check=True)
    except (click.ClickException, subprocess.CalledProcessError, OSError):
        raise Invalid("The editor failed, so nothing was applied.", "$VISUAL or $EDITOR names it.") from None
