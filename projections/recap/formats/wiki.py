"""Chooses the sessions that a vault holds, and tells each in the style that it was written in."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from projections.recap.formats import obsidian
from projections.recap.formats.dossiers import Dossiers
from projections.recap.formats.obsidian import Note, Style
from projections.recap.prose import Voice
from projections.recap.story import gather
from projections.timeline.sessions import Stretch


def wiki(asked: Stretch, style: Style, present: Mapping[str, str]) -> Iterator[Note]:
    """Yields the notes of the sessions asked for, of those `present`, and of every entry as it is today.

    `present` has the text of the notes that are there, by `file_key`. Their sessions are told again, so that no
    words that were taken back stay in them.
    """
    styles: dict[int, Style] = {}
    for number, start in asked.today.sessions.items():
        if start >= asked.first and (asked.until is None or start < asked.until):
            styles[number] = style
        elif (text := present.get(obsidian.file_key(obsidian.session_name(number)))) is not None:
            styles[number] = Style.of(text)
    campaign = replace(asked, first=1, until=None)
    dossiers = Dossiers(voice := _voice(style))
    stories = {style: gather(campaign, style.detail, voice, dossiers.watch)}
    stories |= {other: gather(campaign, other.detail, _voice(other)) for other in set(styles.values()) - {style}}
    chapters = [
        stories[styles[chapter.number]].chapters[place]
        for place, chapter in enumerate(stories[style].chapters)
        if chapter.number in styles
    ]
    return obsidian.notes(stories[style]._replace(chapters=chapters), dossiers, styles)


def _voice(style: Style) -> Voice:
    return Voice(emphasis=style.emphasis, links=True)
