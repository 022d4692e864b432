"""Seeded fuzzers. Each round must end in an answer or one of fatelog's own refusals."""

import json
from contextlib import suppress

from events.errors import Refusal
from events.store import jsonl
from events.store.codec import canonical
from journal.commands.catalog import CATALOG
from journal.syntax import dice
from journal.syntax.lexer import ArgumentLexer, TextLexer, is_blank
from journal.syntax.parser import parse
from tests.support.harness import CAST, COMMANDS, ROOT

_NO_FILES = sorted(
    COMMANDS.keys() - {"watch", "export", "backup", "import", "run", "recap", "verify", "edit", "merge", "serve"}
)
_PIECES = [*_NO_FILES, *"wren osric heron debt river scene gm pool vs on layer cards b o AC 2H 6S 4dF d6= +0-+".split()]
_PIECES += [
    *'{ } {#2} \\- / : " “ ” "" > # -- - — -2 +1 0 3 7 8 = é 雨 \\ \t \x1b \u0301 \u200b ½ ² nan'.split(" "),
    "9" * 40,
]
_PIECES += [
    *"r i c o p u v against good @ @Ghoul jo wren: [river] + ++00+2 2d6+1 d friday key everyone party 2/6 tide".split(),
    "เจ้าหญิง",
    "नमस्ते",
]
_PIECES += sorted({option for each in COMMANDS.values() for option in each.options} - {"--output"})
_ODD_VALUES = [None, 0, 1, 2, 9, -1, 10**12, True, "", "x", "gm", "layer", "AH", "2.9", "\x1b[2J", [], [None], {}]


def _line(random):
    pieces = [random.choice([*_NO_FILES, *_PIECES]), *random.choices(_PIECES, k=random.randrange(7))]
    return "".join(piece + random.choice(["", " ", " ", " ", " ", ": "]) for piece in pieces)


def parser(journal, random):
    """A line has a command or a refusal, and its words' spans cover all that is no space, in order."""
    for _ in range(500):
        text = _line(random)
        for lexer in (TextLexer(text), TextLexer(text, exact=True), ArgumentLexer(text.split(" "))):
            line = parse(lexer, CATALOG)
            assert line.refusal or line.command.name in COMMANDS
            if isinstance(lexer, TextLexer):
                covered = "".join(map(line.typed, (line.head, *line.words))) + line.rest
                assert "".join(covered.split()) == "".join(text.split()), text


def moves(journal, random):
    journal.path.unlink(missing_ok=True)
    journal.given(CAST + "roll wren vs osric\ndilemma X --physical\ncomplicate 6S\nitem Key\nnpc Spy --secret")
    journal.given("clock Tide 4\ncount wren hp 1/3")
    lines = [random.choice(["", "", "amend 7 ", "amend 2 ", "insert 7 "]) + _line(random) for _ in range(300)]
    lines = [line for line in lines if not is_blank(line)]
    answers = [json.loads(each) for each in journal.text("--json", "live", stdin="\n".join(lines)).splitlines()]
    assert len(answers) == len(lines)
    assert journal.json("verify") and journal.text("recap", "--detail", "full")


def dice_reader(journal, random):
    pieces = [*"+-+-0011b_,[]() =—–⊞²٣", "4dF", "d6", "blank", "6"]
    for _ in range(2000):
        words = "".join(random.choices(pieces, k=random.randint(1, 9))).split()
        with suppress(Refusal):
            thrown = dice.read(words).dice
            if thrown not in (None, "roll") and thrown.faces:
                assert thrown.total == thrown.faces.count("+") - thrown.faces.count("-")


def importer(journal, random):
    """Changes one value and seals the log again, which gets it past the checksums to the checks behind."""
    lines = (
        random.choice(sorted((ROOT / "tests" / "frozen").glob("*.jsonl"))).read_text("utf-8").splitlines(keepends=True)
    )
    places = [at for at, line in enumerate(lines) if not jsonl.picture_in(line)]
    place = random.choice(places)
    record = jsonl.from_line(lines[place])[0]
    data = record._asdict() | {"events": json.loads(record.events)}
    holder, key = data, random.choice([*record._fields, *["events"] * 30])
    while isinstance(inner := holder[key], list | dict) and inner and random.random() < 0.9:
        holder, key = inner, random.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
    holder[key] = random.choice(_ODD_VALUES)
    record = record._replace(**data | {"events": canonical(data["events"])}).sealed()
    lines[place] = jsonl.to_line(record)
    for later in places[places.index(place) + 1 :]:
        record = jsonl.from_line(lines[later])[0]._replace(follows=record.checksum).sealed()
        lines[later] = jsonl.to_line(record)
    journal.path.unlink(missing_ok=True)
    result = journal.shell("import", "-", stdin="".join(lines))
    assert journal.path.exists() == (result.status == 0)
    if result.status:
        assert result.err.startswith("Line "), result.err
        return
    for view in (
        "log --undone",
        "recap --detail full",
        "recap --format html",
        "stats",
        "ledger",
        "log --gm",
        "recap --gm",
    ):
        assert "\x1b" not in journal.text(*view.split(), "--session", "all")
    assert journal.json("verify") and journal.table and journal.json("who", "--gm") and journal.json("previously")


FUZZERS = [parser, moves, dice_reader, importer]
