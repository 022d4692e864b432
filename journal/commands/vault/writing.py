"""Brings a folder's notes up to date, and leaves everything else in it as it is."""

import os
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path, PurePosixPath
from typing import TypeVar

from events.errors import StorageError
from events.store.files import make_folder, restrict, write_bytes
from events.store.marks import mark_of
from journal.commands import picture_files
from journal.commands.vault.found import Found, Obstacle, found_in
from journal.commands.vault.layout import has_name_of, home_of, matched, placed
from journal.commands.vault.owner import claim, is_gms, is_in_inner_vault, require_owner
from journal.commands.vault.seal import Seal, digest
from projections.recap.formats.file_names import file_key
from projections.recap.formats.obsidian import FOLDERS, Note, Style, Wiki, subjects_of
from projections.timeline.sessions import Stretch

Key = TypeVar("Key")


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
        require_owner(folder, stretch.viewer)
        self._folder, self._stretch, self._like = folder, stretch, like
        self._campaign = stretch.timeline.store.campaign
        self._report = Report()
        found = [each for each in found_in(folder, deep=True) if not is_in_inner_vault(each.path, folder)]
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
        # The other sessions that have a note are told again, so that no words that were taken back stay in them.
        styles = {each: Style.of(found[0].properties) for each, found in notes.items()}
        wiki = Wiki(self._stretch, style, styles)
        firsts = {subject: found[0] for subject, found in notes.items()}
        gone = sorted(set(own).difference(*notes.values()), key=lambda each: each.path)
        leaving = {*firsts.values(), *(each for each in gone if not each.obstacle and not each.released())}
        paths = placed(self._folder, wiki.subjects, firsts, (each for each in self._files if each not in leaving))

        users = {file_key(each.path.stem) for each in self._files if not each.seal}
        new = (subject for subject in paths if subject not in firsts and file_key(subject.names[0]) in users)
        self._report.numbered = [self._name(paths[subject]) for subject in new]

        claim(self._folder, self._stretch.viewer, self._like)
        if self._like:
            for each in self._sealed:
                restrict(each.path, self._like)
        for each in gone:
            self._release(each)
        # As text, since on Windows two paths are equal whatever their letter case.
        _rename({note: paths[subject] for subject, note in firsts.items() if str(note.path) != str(paths[subject])})
        pictures = self._write_pictures(wiki.pictures, notices)
        for note in wiki.notes(self._inside(paths), self._inside(pictures)):
            first, *copies = notes.get(note.subject) or [Found(paths[note.subject], b"")]
            # A copy without the block has become a note of the user's.
            for each in (first, *(copy for copy in copies if copy.obstacle or copy.body.block)):
                self._update(each, note, keys[note.subject])
        return self._report

    def _write_pictures(self, wanted: set[str], notices: list[str]) -> dict[str, Path]:
        """Returns where each picture is. One that was moved or drawn on stays as it is."""
        stored = self._stretch.timeline.store.pictures
        home = home_of(self._folder, "Pictures")
        named = picture_files.named_as_pictures(self._folder)
        present = [each for each in named if not is_in_inner_vault(each, self._folder)]
        # Of several copies of a picture, the vault's is the one where it writes them, or else one that was moved.
        movable = (each for each in present if each.parent == home or not picture_files.is_a_recaps(each))
        ours = {each.stem: each for each in sorted(movable, key=lambda each: each.parent == home)}
        withdrawn = picture_files.withdrawn((each for each in present if each.stem not in wanted), self._stretch)
        picture_files.remove(withdrawn, lambda each: each in ours.values() and self._has_written(each, home), notices)
        paths = picture_files.paths_in(home, wanted - ours.keys(), stored)
        paths |= {id: path for id, path in ours.items() if id in wanted}
        own = (each for each in paths.values() if not os.path.lexists(each) or picture_files.is_unchanged(each))
        picture_files.write(own, stored, lambda path: _require_unchanged(Found(path, b"")), self._like)
        return paths

    def _has_written(self, picture: Path, home: Path) -> bool:
        """True if the picture is where the vault writes them, or one of the vault's notes shows it."""
        return picture.parent == home or any(picture.name.encode() in note.data for note in self._sealed)

    def _inside(self, paths: Mapping[Key, Path]) -> dict[Key, PurePosixPath]:
        return {key: PurePosixPath(self._name(path)) for key, path in paths.items()}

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
            _require_unchanged(found)
            found.path.unlink()
            self._report.removed.append(name)

    def _update(self, found: Found, note: Note, key: str) -> None:
        name = self._name(found.path)
        if found.seal and found.obstacle:
            self._report.kept[found.obstacle].append(name)
            return
        given = found.path.stem if has_name_of(note.subject, found.path) else note.subject.names[0]
        names = (given, *(note.properties.get("aliases") or ()))
        seal = Seal(self._campaign, self._stretch.viewer, key, tuple(map(digest, names)))
        data = found.holding(note, note.text(PurePosixPath(name).parent), seal)
        if data != found.data:
            self._save(found, data)
            self._report.written.append(name)
        if found.is_old_and_edited:
            self._report.doubled.append(name)
        self._report.notes.append(name)

    def _save(self, found: Found, data: bytes) -> None:
        make_folder(found.path.parent, self._like)
        write_bytes(found.path, [data], guard=lambda path: _require_unchanged(found), like=self._like)

    def _name(self, path: Path) -> str:
        return path.relative_to(self._folder).as_posix()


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


def _require_unchanged(found: Found) -> None:
    if Found.at(found.path).data != found.data:
        raise StorageError(f"{found.path} was changed while the vault was being written.", "Write the vault again.")
