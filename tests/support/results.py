"""Compare what two lines do."""

import shutil


def state(journal):
    """All that the table and the story show, move numbers apart."""
    told = [each["text"] for each in journal.json("log")["moves"]]
    return journal.table | {"move": 0}, " ".join(" ".join(told).split())


def as_if(journal, plain):
    other = journal.beside("plain.db")
    shutil.copy(journal.path, other.path)
    return state(other.given(plain))
