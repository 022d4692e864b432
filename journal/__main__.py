"""The process around a command. A move's time is nearly all start-up, so this keeps that short."""

import gc
import os
import sys
from contextlib import suppress

_INTERRUPTED = 130


def main() -> None:
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    gc.disable()  # commands that run for long turn it on again
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    try:
        from journal.cli.main import fatelog, run

        if "_FATELOG_COMPLETE" in os.environ:
            fatelog.main(prog_name="fatelog")
        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = _INTERRUPTED
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    # Every file is closed by now, and taking the interpreter apart would only cost time.
    os._exit(status)


if __name__ == "__main__":
    main()
