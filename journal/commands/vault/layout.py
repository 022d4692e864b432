"""Which file in the folder is whose note, and where each note is to be."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path

from journal.commands.vault.found import Found
from journal.commands.vault.owner import is_in_inner_vault
from projections.recap.formats.file_names import file_key, unnumbered
from projections.recap.formats.obsidian import FOLDERS, Subject, name_for, sort_of


def matched(subjects: Mapping[str, Subject], notes: Iterable[Found]) -> dict[Subject, list[Found]]:
    """Returns each subject's note, and then any copies of it. `subjects` are by the key that a seal holds.

    A note whose key is not there is known by its kind and name: it is from 0.2.0, or its move was typed again.
    """
    found: dict[Subject, list[Found]] = defaultdict(list)
    strays: dict[tuple[str, str], list[Found]] = defaultdict(list)
    for note in sorted(notes, key=lambda each: (not each.is_named_by_fatelog(), len(str(each.path)), each.path)):
        assert note.seal
        if note.seal.key and note.seal.key in subjects:
            found[subjects[note.seal.key]].append(note)
        else:
            strays[_stray(note)].append(note)
    for former in (False, True):
        for subject in (each for each in subjects.values() if each not in found):
            names = subject.names[1:] if former else subject.names[:1]
            if same := next(filter(None, (strays[subject.sort, file_key(name)] for name in names)), None):
                found[subject].append(same.pop(0))
    return dict(found)


def _stray(note: Found) -> tuple[str, str]:
    name = name_for(note.kind, note.title) if note.title else unnumbered(note.path.stem)
    return sort_of(note.kind), file_key(name)


def placed(
    folder: Path, subjects: Sequence[Subject], notes: Mapping[Subject, Found], staying: Iterable[Found]
) -> dict[Subject, Path]:
    """Returns the path of each subject's note. `staying` are the folder's other files that will still be there.

    No name is given twice in the whole folder, so that a link which a user wrote as [[Heron]] keeps its meaning.
    """
    paths = {subject: note.path for subject, note in notes.items() if not _is_renamed(subject, note) or note.obstacle}
    taken = {file_key(path.stem) for path in (*paths.values(), *(each.path for each in staying))}
    homes = {kind: home_of(folder, name) for kind, name in FOLDERS.items()}
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))
    for subject in (each for each in subjects if each not in paths):
        home = notes[subject].path.parent if subject in notes else homes.get(subject.kind, folder)
        stem = name = subject.names[0]
        while file_key(stem) in taken or (home / f"{stem}.md").is_dir():
            stem = f"{name} ({next(numbers[name])})"
        taken.add(file_key(stem))
        paths[subject] = home / f"{stem}.md"
    return paths


def has_name_of(subject: Subject, path: Path) -> bool:
    return subject.names[0] in (path.stem, unnumbered(path.stem))


def _is_renamed(subject: Subject, note: Found) -> bool:
    if note.is_named_by_fatelog():
        return not has_name_of(subject, note.path)
    # A write that stopped while notes were swapping names leaves one under a spare name, which its seal lacks.
    stem = note.path.stem
    return stem != subject.names[0] and subject.names[0] in (unnumbered(stem), unnumbered(unnumbered(stem)))


def home_of(folder: Path, name: str) -> Path:
    """Returns the folder for one kind of file, however the user spells it, or the vault's own if it cannot be used."""
    present = sorted(folder.iterdir()) if folder.is_dir() else []
    home = next((each for each in present if file_key(each.name) == file_key(name)), folder / name)
    is_usable = not os.path.lexists(home) or (home.is_dir() and not home.is_symlink())
    return home if is_usable and not is_in_inner_vault(home / name, folder) else folder
