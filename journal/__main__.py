"""The entry point of `python -m journal`."""

from journal.terminal.process import main

main()
