"""Reading a vault as Obsidian does."""

import posixpath
import re
from urllib.parse import unquote

import yaml

WIKILINK = re.compile(r"(?<!\\)\[\[([^]|]+)(?:\|([^]]+))?]]")
WRITE = ("recap", "--format", "obsidian", "--output", "vault")


def vault(journal, *options):
    """Writes it, and returns each note's text by its name, the sessions in order."""
    folder = journal.path.with_name("gm-vault" if "--gm" in options else "vault")
    journal.text("recap", "--format", "obsidian", "--output", str(folder), *options)
    paths = sorted(folder.rglob("*.md"), key=lambda path: (len(path.stem), path))
    assert len({path.stem for path in paths}) == len(paths)
    return {path.stem: path.read_text("utf-8") for path in paths}


def files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def block(note):
    return re.search(r"(?s)<!-- fatelog writes[^>]*>(.*)<!-- fatelog's block ends", note)[1]


def properties(path):
    return yaml.safe_load(path.read_text("utf-8-sig").split("---\n")[1])


def links(folder, name):
    """The files that a note's block links to. Only a link that begins with a dot is sure of its note."""
    text = block((folder / name).read_text("utf-8"))
    targets = [f"{link[0]}.md" for link in WIKILINK.findall(text)]
    targets += map(unquote, re.findall(r"[^\\]]\((\S+?\.md)\)", text))
    assert all(target.startswith(("./", "../")) for target in targets), targets
    return {posixpath.normpath(posixpath.join(posixpath.dirname(name), target)) for target in targets}


def has_sound_links(folder):
    notes = [name for name, data in files(folder).items() if b"<!-- fatelog writes" in data]
    return all(links(folder, name) <= set(notes) for name in notes)
