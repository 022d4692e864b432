"""The programs that fatelog is measured against, in an environment of their own."""

import subprocess
import sys

# The simplest aggregate that the library allows: each event adds a number and carries a short text.
_EVENTSOURCING = """
import sys, uuid
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

class Table(Aggregate):
    def __init__(self):
        self.total = 0

    @staticmethod
    def create_id():
        return uuid.UUID(int=1)

    @event("Rolled")
    def roll(self, total, words):
        self.total += total

app = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": sys.argv[1]})
if sys.argv[2:]:
    table = Table()
    for _ in range(int(sys.argv[2]) - 1):
        table.roll(1, "The lamp goes out on the river.")
    app.save(table)
else:
    assert app.repository.get(uuid.UUID(int=1)).total
"""


def install(folder):
    if not (folder / "bin" / "jrnl").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run(
            [folder / "bin" / "pip", "install", "--quiet", "jrnl==4.6", "eventsourcing>=9.5,<10"], check=True
        )
    return folder / "bin"


def jrnl(programs, folder, entries):
    """The command for a journal of that many entries. A numeric time format is its fastest."""
    journal, config = folder / f"jrnl-{entries}.txt", folder / f"jrnl-{entries}.yaml"
    journal.write_text("".join(f"[2026-01-01 10:00] Entry {n}. The lamp goes out.\n\n" for n in range(entries)))
    config.write_text(
        f"journals: {{default: {journal}}}\nversion: v4.6\nencrypt: false\neditor: ''\ntimeformat: '%Y-%m-%d %H:%M'\n"
    )
    return [programs / "jrnl", "--config-file", config]


def eventsourcing(programs, folder, events):
    """The command that replays that many events from SQLite."""
    script = folder / "replay.py"
    script.write_text(_EVENTSOURCING)
    command = [programs / "python", script, folder / "eventsourcing.db"]
    subprocess.run([*command, str(events)], check=True)
    return command
