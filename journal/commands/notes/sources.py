"""The files that `run --notes` reads, and their order."""

import datetime
import glob
import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from events import limits
from events.errors import Invalid, Refusal
from journal.commands.front_matter import Parts
from journal.commands.inputs import encoding_advice, numbered_lines
from journal.commands.notes.embeds import Embeds, Vault, files_in
from journal.commands.notes.inline import Inline, names_of
from journal.commands.notes.parting import Hiding
from journal.commands.notes.reading import Session, read
from journal.commands.vault.seal import Seal
from journal.engine.call import Call
from projections.text.phrases import count, names
from projections.text.secrecy.labels import name_label
from projections.text.secrecy.words import plain_words, spaced, weight

_NOTES = (".md", ".markdown", ".txt")
_SAVE_AS = "Save it as Markdown or plain text."
_TRANSCRIPT = "Write up what happened, or keep only the spoken words, in a text file."
# Each with the endings of its files, how its text begins, and what to do.
_NOT_NOTES = {
    "HTML": (
        (".html", ".htm", ".xhtml", ".shtml", ".php", ".asp", ".aspx", ".jsp"),
        r"(?i)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|\?php)\b",
        _SAVE_AS,
    ),
    "a WebVTT transcript": ((".vtt",), r"WEBVTT\b", _TRANSCRIPT),
    "an SRT transcript": ((".srt",), r"\s*\d+\s+\d\d:\d\d:\d\d[,.]\d+ *-->", _TRANSCRIPT),
    "a word processor's document": ((".rtf", ".doc", ".docx", ".odt", ".pages"), r"\{\\rtf", _SAVE_AS),
    "a PDF": ((".pdf",), "%PDF-", _SAVE_AS),
}
_MOST_NAMED = 5
_ONE_OF_SEVERAL = "Save it as UTF-8, or bring it in alone with its encoding: `run --notes --encoding cp1252 FILE`."


class _File(NamedTuple):
    name: str
    given: Path  # the folder that was named or, if it was the file itself, its own
    is_named: bool = False  # by itself, and not as part of a folder


def sessions_in(call: Call, given: Sequence[str], encoding: str) -> list[Session]:
    """Returns the sessions of those files and folders, in the order in which they are to be played."""
    table = call.timeline().table()
    entries, vault_of = names_of(table.entries()), cache(Vault)
    groups = [_files_of(name, call.notices) for name in given]
    files = [(place, file) for place, group in enumerate(groups) for file in group]
    advice = _ONE_OF_SEVERAL if len(files) > 1 else encoding_advice("run --notes --encoding {}")
    read_in: list[list[list[Session]]] = [[] for _ in groups]
    generated: list[str] = []
    for place, file in call.request.track(files, len(files)):
        inline = Inline(entries, Embeds(Path(file.name).parent, vault_of(file.given), call.attachments))
        try:
            text = _text_of(call, file.name, encoding, advice)
            if not Seal.among(Parts.of(text).properties):
                read_in[place].append(read(file.name, text, inline, table, call.notices, _hiding_by_name(file)))
            elif file.is_named or len(generated) + 1 == len(files):
                raise Invalid("It is a note that fatelog wrote for a vault.", "Name only your own notes.")
            else:
                generated.append(file.name)
        except Refusal as refusal:
            raise (refusal if refusal.kind == "storage" else refusal.within(file.name)) from None
    call.notices += [f"Left out, since fatelog wrote them for a vault: {_some(generated)}."] if generated else []
    sessions = [session for group in read_in for file in _by_date(group) for session in file]
    call.notices += _doubts(sessions)
    return sessions


def _files_of(name: str, notices: list[str]) -> list[_File]:
    if name != "-" and Path(name).is_dir():
        return [_File(each, Path(name)) for each in _notes_in(Path(name), notices)]
    # Neither the prompt nor a Windows shell expands a wildcard.
    matched = [] if os.path.lexists(name) else glob.glob(name.replace("[", "[[]"))  # noqa: PTH207, takes any path
    if not matched:
        return [_File(name, Path(name).parent, is_named=True)]
    given = next(each for each in Path(name).parents if not re.search(r"[*?]", str(each)))
    files = (file for each in sorted(matched, key=_in_parts) for file in _files_of(each, notices))
    return [_File(file.name, given) for file in files]


def _notes_in(folder: Path, notices: list[str]) -> list[str]:
    """Returns the notes in and below the folder, by the numbers in their paths."""
    shown = sorted(files_in(folder), key=lambda each: list(map(_in_parts, each.with_suffix("").parts)))
    notes = [str(each) for each in shown if each.suffix.lower() in _NOTES and each.is_file()]
    if not notes:
        raise Invalid(f"{folder} holds no .md or .txt file.", "Name the files, or the folder that they are in.")
    endings = [ending for known, _, _ in _NOT_NOTES.values() for ending in known]
    if left := [str(each) for each in shown if each.suffix.lower() in endings]:
        notices.append(f"Left out, as in other formats: {_some(left)}.")
    return notes


def _hiding_by_name(file: _File) -> Hiding | None:
    path = Path(file.name)
    if word := name_label(path.stem):
        return Hiding(word, "its name")
    folders = [file.given.resolve().name, *path.relative_to(file.given).parent.parts]
    if file.is_named:
        # A shell turns `Secrets/*.md` into files. Any other name of a folder that was not given says nothing.
        folders = [file.given.name] if weight(plain_words(spaced(file.given.name))) else []
    word = next(filter(None, map(name_label, folders)), "")
    return Hiding(word, "the name of its folder") if word else None


def _text_of(call: Call, name: str, encoding: str, advice: str) -> str:
    _require_notes(name, "")
    lines, size = [], 0
    with numbered_lines(call, name, encoding, advice) as numbered:
        for _, line in numbered:
            lines.append(line)
            if (size := size + len(line) + 1) > limits.NOTES_BYTES:
                raise Invalid("A file of notes is at most 16 MB.", "Split it into several.")
    _require_notes(name, text := "\n".join(lines))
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
