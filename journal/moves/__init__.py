"""Each move, declared once: its form, its options, who may make it, and how its words become an ask."""

from journal.moves import cast, dilemma, entries, rolls, story

SECTIONS = [each.section for each in (story, cast, rolls, dilemma, entries)]
MOVES = {name: command for section in SECTIONS for name, command in section.commands.items()}
