"""The process around a command. A move's time is nearly all start-up, so this keeps that short."""

import gc
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType

_INTERRUPTED = 130
_METADATA = "importlib.metadata"


def main() -> None:
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    gc.disable()  # commands that run for long turn it on again
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    try:
        status = _run(sys.argv[1:])
    except KeyboardInterrupt:
        status = _INTERRUPTED
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    # Every file is closed by now, and taking the interpreter apart would only cost time.
    os._exit(status)


def _run(arguments: list[str]) -> int:
    if "_FATELOG_COMPLETE" in os.environ:
        from journal.terminal.shell_completion import complete

        return complete(os.environ["_FATELOG_COMPLETE"])
    if arguments in ([], ["-h"], ["--help"]):
        # `make docs` writes this from the declarations, since importing them takes longer than all the rest.
        with suppress(OSError):
            sys.stdout.buffer.write(Path(__file__).with_name("overview.txt").read_bytes())
        return 0
    # Inside an import, pydantic can turn Ctrl-C into an error of its own. Nothing is open yet, so just leave.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))
    _skip_plugin_search()
    from journal.terminal.shell import run

    signal.signal(signal.SIGINT, usual)
    return run(arguments)


def _skip_plugin_search() -> None:
    """pydantic imports `importlib.metadata` to look for plugins even when they are off, at a fifteenth of a move."""
    if os.environ.get("PYDANTIC_DISABLE_PLUGINS") != "__all__" or _METADATA in sys.modules:
        return
    sys.modules[_METADATA] = stand_in = ModuleType(_METADATA)
    vars(stand_in)["entry_points"] = lambda **_: ()
    try:
        with suppress(ImportError):
            import_module("pydantic.plugin._loader")
    finally:
        del sys.modules[_METADATA]
