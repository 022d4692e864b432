"""Files that are made from the code. `make docs` rewrites them, and a test keeps them current."""

import json

from events.store.codec import schema
from journal.commands.catalog import CATALOG
from journal.commands.help import notes, option_rows, overview
from tests.support.harness import ROOT, SECTIONS, scratch

SAMPLES = sorted((ROOT / "sample_sessions").glob("*.txt"))
_PREFACE = """# Commands

```text
fatelog [--file PATH] [--as SEAT] [--json] COMMAND ...
```

The journal is `--file`, else `$FATELOG_FILE`, else `fatelog.db`. `--as` takes a [seat](seats.md),
`--json` answers in [JSON](json.md), and `--version`
prints the version. [The move language](language.md) explains names, dice and words. `make docs` writes this page from
the program's own help.
"""


def reference():
    parts = [_PREFACE]
    for section in SECTIONS:
        parts.append(f"## {section.title}\n")
        for command in section.commands.values():
            parts.append(f"### {command.name}\n\n```text\n{command.form}\n```\n")
            for paragraph in command.help.split("\n\n"):
                verbatim = paragraph.strip().startswith("\b")
                lines = [line.strip() for line in paragraph.replace("\b", "").strip().splitlines()]
                parts.append("\n".join(["```text", *lines, "```"] if verbatim else lines) + "\n")
            if rows := [f"- `{name}`: {about}" for name, about in option_rows(command)]:
                parts.append("\n".join(rows) + "\n")
            parts.append(f"{notes(command)} Example: `{command.example}`\n")
    return "\n".join(parts)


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
