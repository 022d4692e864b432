"""Brings a folder's notes up to date, and leaves everything else in it as it is."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, count
from pathlib import Path

from events.errors import StorageError
from events.store.files import make_folder, restrict, write_bytes
from events.store.marks import mark_of
from journal.commands.vault.found import Found, Obstacle, found_in
from journal.commands.vault.layout import has_name_of, matched, placed
from journal.commands.vault.memo import Memo, Places
from journal.commands.vault.owner import claim, is_gms, outside_inner_vaults, require_owner
from journal.commands.vault.pictures import Pictures
from journal.commands.vault.seal import Seal, digest
from projections.recap.formats.file_names import file_key
from projections.recap.formats.obsidian import FOLDERS, Note, Style, Wiki, subjects_of
from projections.recap.formats.wikilinks import Linked
from projections.text.blocks import pictures_of
from projections.timeline.sessions import Stretch


@dataclass
class Report:
    """Notes, by their paths in the folder."""

    notes: list[str] = field(default_factory=list)  # all that are up to date, whether or not they had changed
    written: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    released: list[str] = field(default_factory=list)  # these lost fatelog's parts, and are the user's now
    doubled: list[str] = field(default_factory=list)  # these keep their edited text from 0.2.0 above a new block
    numbered: list[str] = field(default_factory=list)  # these are new, and a user's file has their name
    kept: dict[Obstacle, list[str]] = field(default_factory=lambda: defaultdict(list))
    stale: list[str] = field(default_factory=list)  # these keep fatelog's words about what is gone


class Vault:
    """A folder's files, as they were when this object was made."""

    def __init__(self, folder: Path, stretch: Stretch, like: Path | None) -> None:
        """Nothing that is written will be more readable than the file `like`."""
        every_file = list(found_in(folder, deep=True))
        require_owner(folder, stretch.viewer, every_file)
        self._folder, self._stretch, self._like = folder, stretch, like
        self._campaign = stretch.timeline.store.campaign
        self._report = Report()
        found = list(outside_inner_vaults(every_file, folder))
        self._sealed = [each for each in found if each.seal and each.seal.campaign == self._campaign]
        # Obsidian shows no hidden folder, such as its .trash.
        self._files = [each for each in found if "/." not in f"/{self._name(each.path)}"]
        homes = {folder, *(folder / name for name in FOLDERS.values())}
        if not self._sealed and any(each.seal and each.path.parent in homes for each in found):
            raise StorageError(f"{folder} holds the notes of another campaign.", "Name another --output folder.")

    def write(self, style: Style, notices: list[str]) -> Report:
        store = self._stretch.timeline.store
        keys = {
            each: digest(f"{each.sort} {mark_of(store, each.move)}", 12) for each in subjects_of(self._stretch.today)
        }
        own = list(filter(self._is_own, self._files))
        notes = matched({key: subject for subject, key in keys.items()}, own)
        # The other sessions that have a note are brought up to date, so that nothing taken back stays in them.
        styles = {each: Style.of(found[0].properties) for each, found in notes.items() if each.kind == "session"}
        wiki = Wiki(self._stretch, style, styles)
        firsts = {subject: found[0] for subject, found in notes.items()}
        gone = sorted(set(own).difference(*notes.values()), key=lambda each: each.path)
        leaving = {*firsts.values(), *(each for each in gone if not each.obstacle and not each.released())}
        paths = placed(self._folder, wiki.subjects, firsts, (each for each in self._files if each not in leaving))

        users = {file_key(each.path.stem) for each in self._files if not each.seal}
        new = (subject for subject in paths if subject not in firsts and file_key(subject.names[0]) in users)
        self._report.numbered = [self._name(paths[subject]) for subject in new]

        pictures = Pictures(self._folder, self._stretch, self._sealed)
        places = Places(
            {subject.id: self._name(path) for subject, path in paths.items()}, self._names(pictures.present)
        )
        memo, sources = Memo(self._folder, places), wiki.sources()
        # A session's note that has copies is always told, since they may have fallen behind.
        alone = (session for session in sources if len(notes.get(session, ())) == 1)
        kept = {each: made for each in alone if (made := memo.unchanged(each, sources[each], firsts[each]))}
        drafts = wiki.notes({session: made.told for session, made in kept.items() if made.told})
        wanted = pictures_of(each for draft in drafts.values() for each in draft.blocks)
        wanted.update(*(made.pictures for made in kept.values()))

        self._make_room(gone, {note: paths[subject] for subject, note in firsts.items()})
        places.pictures = self._names(pictures.write(wanted, self._like, notices))
        drawing = cache(lambda folder: Linked(places.notes, places.pictures, folder))
        for subject in wiki.subjects:
            first, *copies = notes.get(subject) or [Found(paths[subject], b"")]
            source = sources.get(subject) or ascii(drafts[subject])
            if subject in kept or memo.unchanged(subject, source, first):
                self._report.notes.append(places.notes[subject.id])
            elif written := self._update(first, drafts[subject], keys[subject], drawing):
                memo.record(drafts[subject], source, written, wiki.told.get(subject))
            # A copy without the block has become a note of the user's.
            for copy in (each for each in copies if each.obstacle or each.body.block):
                self._update(copy, drafts[subject], keys[subject], drawing)
        memo.save(self._like)
        return self._report

    def _make_room(self, gone: Iterable[Found], paths: Mapping[Found, Path]) -> None:
        """Claims the folder, lets go of the notes whose subjects are gone, and gives the others their paths."""
        claim(self._folder, self._stretch.viewer, self._like)
        if self._like:
            for each in self._sealed:
                restrict(each.path, self._like)
        for each in gone:
            self._release(each)
        # As text, since on Windows two paths are equal whatever their letter case.
        _rename({note: path for note, path in paths.items() if str(note.path) != str(path)})

    def _names(self, pictures: Mapping[str, Path]) -> dict[str, str]:
        return {id: self._name(path) for id, path in pictures.items()}

    def _is_own(self, found: Found) -> bool:
        if not found.seal or found.seal.campaign != self._campaign:
            return False
        # One of the table's notes in a subfolder may be part of a vault that the players read.
        return not self._stretch.viewer.is_gm or is_gms(found) or found.path.parent == self._folder

    def _release(self, found: Found) -> None:
        name = self._name(found.path)
        if found.obstacle:
            self._report.kept[found.obstacle].append(name)
            self._report.stale.append(name)
        elif data := found.released():
            self._save(found, data)
            (self._report.stale if found.is_old_and_edited else self._report.released).append(name)
        else:
            found.require_unchanged()
            found.path.unlink()
            self._report.removed.append(name)

    def _update(self, found: Found, note: Note, key: str, drawing: Callable[[str], Linked]) -> Found | None:
        """Returns the file as it now is, unless it had to be left alone."""
        name = self._name(found.path)
        if found.seal and found.obstacle:
            self._report.kept[found.obstacle].append(name)
            return None
        given = found.path.stem if has_name_of(note.subject, found.path) else note.subject.names[0]
        names = (given, *(note.properties.get("aliases") or ()))
        seal = Seal(self._campaign, self._stretch.viewer, key, tuple(map(digest, names)))
        text = "\n\n".join(map(drawing(posixpath.dirname(name)).block, note.blocks))
        data = found.holding(note, text, seal)
        if data != found.data:
            self._save(found, data)
            self._report.written.append(name)
        if found.is_old_and_edited:
            self._report.doubled.append(name)
        self._report.notes.append(name)
        return Found(found.path, data)

    def _save(self, found: Found, data: bytes) -> None:
        make_folder(found.path.parent, self._like)
        write_bytes(found.path, [data], guard=lambda path: found.require_unchanged(), like=self._like)

    def _name(self, path: Path) -> str:
        return "/".join(path.parts[len(self._folder.parts) :])


def _rename(targets: dict[Found, Path]) -> None:
    """Renames notes before their seals change. After a crash, each then has its old name or its subject's."""
    # Two notes may be swapping names, or one changing only its case, so a spare name comes in between.
    for note, target in targets.items():
        spares = (target.with_stem(f"{target.stem} ({number})") for number in count(2))
        names = chain([target], (each for each in spares if each not in targets.values()))
        note.path = note.path.rename(next(each for each in names if not os.path.lexists(each)))
    for note, target in targets.items():
        if not os.path.lexists(target):
            note.path = note.path.rename(target)
        elif note.path != target:
            raise StorageError(f"{target} was made while the vault was being written.", "Write the vault again.")
