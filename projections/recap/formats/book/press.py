"""Runs Typst, on a folder that holds only the template and the pictures."""

import json
import unicodedata
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import typst

from events.store.pictures import Pictures
from projections.recap.formats.book.content import Data
from projections.recap.formats.sizes import size_of

_PROBE = b"""#set text(font: "Libertinus Serif")
#set page(width: 3em, height: 3em, margin: 0pt)
#json(bytes(sys.inputs.letters)).map(letter => page(letter)).join()"""
_IN_NO_FONT = "\U0010fffd"


class Printed(NamedTuple):
    """One part of the book. Its pages count from 1."""

    pdf: bytes
    pages: int
    headings: list[int]  # the page of each
    entries: list[tuple[int, list[int]]]  # a page, and some entries that it names


class Press:
    def __init__(self, folder: Path, pictures: Pictures) -> None:
        self._folder, self._pictures, self._fonts = folder, pictures, typst.Fonts()
        self._template = folder / "book.typ"
        self._template.write_bytes((files(__package__) / "book.typ").read_bytes())
        self._files: dict[str, Data] = {}
        self._letters: set[str] = set()

    def picture_file(self, id: str) -> Data:
        if id not in self._files:
            picture = self._pictures.get(id)
            (self._folder / picture.file_name).write_bytes(picture.data)
            width, height = size_of(picture)
            self._files[id] = {"file": picture.file_name, "shape": width / height}
        return self._files[id]

    def print(self, part: Data) -> Printed:
        text = json.dumps(part, ensure_ascii=False)
        self._letters.update(() if text.isascii() else text)
        compiler = typst.Compiler(self._template, self._folder, self._fonts, sys_inputs={"part": text})
        pdf: Any = compiler.compile(format="pdf", pdf_tags=False)
        places = json.loads(compiler.query("<places>", field="value", one=True))
        return Printed(pdf, **places)

    def missing_letters(self) -> list[str]:
        """Returns those of the printed characters that no font has. Each is drawn just as one that surely has none."""
        letters = sorted(
            each for each in self._letters if not each.isascii() and unicodedata.category(each)[0] in "LNPS"
        )
        compiler = typst.Compiler(
            _PROBE, self._folder, self._fonts, sys_inputs={"letters": json.dumps([_IN_NO_FONT, "a", *letters])}
        )
        drawn: Any = compiler.compile(format="svg")
        return [letter for letter, drawing in zip(letters, drawn[2:], strict=True) if drawing == drawn[0]]
