"""Files that are made from the code. `make docs` rewrites them, and a test keeps them current."""

import json

from events.store.codec import schema
from journal.commands.catalog import CATALOG
from journal.commands.help import option_rows, overview
from journal.syntax.activities import Activity
from journal.syntax.command import commands_for
from tests.support.harness import ROOT, scratch

SAMPLES = sorted((ROOT / "sample_sessions").glob("*.txt"))
_PREFACE = """# Commands

```text
fatelog [--file PATH] [--as SEAT] [--json] COMMAND ...
```

The journal is `--file`, else `$FATELOG_FILE`, else `fatelog.db`. `--as` takes a [seat](seats.md), `--json` answers in
[JSON](json.md), and `--version` prints the version. `help COMMAND` says more, with an example, and
[the move language](language.md) explains names, dice and words.

Most views take `--gm`, and a move with words takes `--words`. These mean the same wherever they appear:
"""
_SHARED = ("--words", "--secret", "--output", "--force", "--encoding")


def reference():
    shared, parts = {}, []
    for activity in Activity:
        parts.append(f"\n## {activity}\n")
        for command in commands_for(activity, CATALOG):
            parts.append(f"- `{command.form}`\\\n  {command.summary}")
            for name, about in option_rows(command):
                if name.split()[0] in _SHARED or (name == "--gm" and not command.is_move):
                    shared.setdefault(name.split()[0], f"- `{name}`: {about}")
                else:
                    parts.append(f"  - `{name}`: {about}")
    return "\n".join([_PREFACE, *shared.values(), *parts, ""])


def recap_of(sample):
    with scratch() as journal:
        journal.text("run", str(sample))
        return journal.text("recap")


GENERATED = {
    ROOT / "docs" / "commands.md": reference,
    ROOT / "journal" / "terminal" / "overview.txt": lambda: overview(CATALOG) + "\n",
    ROOT / "docs" / "events.schema.json": lambda: json.dumps(schema(), indent=1, sort_keys=True) + "\n",
} | {sample.with_suffix(".md"): lambda sample=sample: recap_of(sample) for sample in SAMPLES}

if __name__ == "__main__":
    for path, make in GENERATED.items():
        path.write_text(make(), "utf-8", newline="\n")
