"""The files that `run --notes` reads, and their order."""

import datetime
import glob
import os
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from events import limits
from events.errors import Invalid, Refusal
from journal.commands.front_matter import Parts
from journal.commands.inputs import numbered_lines
from journal.commands.notes.embeds import Embeds
from journal.commands.notes.inline import Inline, names_of
from journal.commands.notes.reading import Session, read
from journal.commands.vault.seal import Seal
from journal.engine.call import Call
from projections.phrases import count, names

_NOTES = (".md", ".markdown", ".txt")
_SAVE_AS = "Save it as Markdown or plain text."
_TRANSCRIPT = "Write up what happened, or keep only the spoken words, in a text file."
# Each with the endings of its files, how its text begins, and what to do.
_NOT_NOTES = {
    "HTML": ((".html", ".htm", ".xhtml"), r"(?i)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)\b", _SAVE_AS),
    "a WebVTT transcript": ((".vtt",), r"WEBVTT\b", _TRANSCRIPT),
    "an SRT transcript": ((".srt",), r"\s*\d+\s+\d\d:\d\d:\d\d[,.]\d+ *-->", _TRANSCRIPT),
    "a word processor's document": ((".rtf", ".doc", ".docx", ".odt", ".pages"), r"\{\\rtf", _SAVE_AS),
    "a PDF": ((".pdf",), "%PDF-", _SAVE_AS),
}
_MOST_NAMED = 5


def sessions_in(call: Call, given: Sequence[str], encoding: str) -> list[Session]:
    """Returns the sessions of those files and folders, in the order in which they are to be played."""
    entries = names_of(call.timeline().table().entries())
    groups = [_files_of(name, call.notices) for name in given]
    files = [(place, name) for place, group in enumerate(groups) for name in group]
    read_in: list[list[list[Session]]] = [[] for _ in groups]
    for place, name in call.request.track(files, len(files)):
        inline = Inline(entries, Embeds(Path(name).parent, call.attachments))
        try:
            read_in[place].append(read(name, _text_of(call, name, encoding), inline, call.notices))
        except Refusal as refusal:
            raise (refusal if refusal.kind == "storage" else refusal.within(name)) from None
    sessions = [session for group in read_in for file in _by_date(group) for session in file]
    call.notices += _doubts(sessions)
    return sessions


def _files_of(name: str, notices: list[str]) -> list[str]:
    if name != "-" and Path(name).is_dir():
        return _files_in(Path(name), notices)
    # Neither the prompt nor a Windows shell expands a wildcard.
    matched = [] if os.path.lexists(name) else glob.glob(name.replace("[", "[[]"))  # noqa: PTH207, takes any path
    return sorted(matched, key=_in_parts) or [name]


def _files_in(folder: Path, notices: list[str]) -> list[str]:
    """Returns the folder's notes by the numbers in their names. Subfolders hold people and places, as a rule."""
    shown = sorted((each for each in folder.iterdir() if each.name[0] != "."), key=lambda each: _in_parts(each.stem))
    notes = [str(each) for each in shown if each.suffix.lower() in _NOTES and each.is_file()]
    if not notes:
        raise Invalid(f"{folder} holds no .md or .txt file.", "Name the files, or the folder that they are in.")
    endings = [ending for known, _, _ in _NOT_NOTES.values() for ending in known]
    left = [each for each in shown if each.suffix.lower() in endings or any(map(_is_note, each.glob("**/*")))]
    if left:
        notices.append(f"Left out, as subfolders or in other formats: {_some([str(each) for each in left])}.")
    return notes


def _is_note(path: Path) -> bool:
    return path.suffix.lower() in _NOTES


def _text_of(call: Call, name: str, encoding: str) -> str:
    _require_notes(name, "")
    lines, size = [], 0
    with numbered_lines(call, name, encoding, "run --notes") as numbered:
        for _, line in numbered:
            lines.append(line)
            if (size := size + len(line) + 1) > limits.NOTES_BYTES:
                raise Invalid("A file of notes is at most 16 MB.", "Split it into several.")
    _require_notes(name, text := "\n".join(lines))
    if Seal.among(Parts.of(text).properties):
        raise Invalid("It is a note that fatelog wrote for a vault.", "Name only your own notes.")
    return text


def _require_notes(name: str, text: str) -> None:
    for what, (endings, start, hint) in _NOT_NOTES.items():
        if Path(name).suffix.lower() in endings or re.match(start, text[:1_000]):
            raise Invalid(f"It is {what}, and not notes in Markdown or plain text.", hint)


def _by_date(files: Sequence[list[Session]]) -> list[list[Session]]:
    """Returns the files by date. One that has none stays after the file whose name comes before it."""
    date, dates = datetime.date.min, []
    for first, *_ in files:
        dates.append(date := first.date or date)
    return [files[at] for at in sorted(range(len(files)), key=dates.__getitem__)]


def _in_parts(stem: str) -> tuple[list[int], str]:
    return [int(number) for number in re.findall(r"[0-9]{1,18}", stem)], re.sub(r"[0-9]+", "", stem).casefold()


def _doubts(sessions: Sequence[Session]) -> Iterator[str]:
    if undated := list(dict.fromkeys(each.file for each in sessions if each.date is None)):
        yield f"Without a date that has a year, the sessions of {_some(undated)} are dated today."
    for before, after in pairwise(sessions):
        if why := _out_of_order(before, after):
            if after.file == before.file:
                yield f"In {after.file}, a session has {why} than the one before it. The order is kept."
            else:
                yield f"{after.file} has {why} than {before.file}, but is kept after it. A folder would be sorted."
            return


def _out_of_order(before: Session, after: Session) -> str:
    if before.date and after.date and after.date < before.date:
        return "an earlier date"
    if before.number is not None and after.number is not None:
        return "a lower number" if after.number < before.number else ""
    (numbers, words), (later, later_words) = (_in_parts(Path(each.file).stem) for each in (before, after))
    is_alike = words == later_words or not (before.date and after.date)
    return "a lower number in its name" if is_alike and later and later < numbers else ""


def _some(files: Sequence[str]) -> str:
    more = len(files) - _MOST_NAMED
    return names([*files[:_MOST_NAMED], count(more, "other")] if more > 1 else files)
