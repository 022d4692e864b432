"""Obsidian's Markdown, in which names link to their notes."""

import posixpath
import re
from collections.abc import Mapping
from urllib.parse import quote

from projections.recap.formats.markdown import Markdown, backslashed
from projections.text.phrases import Phrase, Span

# Comments, highlights, tags and block ids.
_OWN_MARKUP = re.compile(r"[%=#^]")
_MAY_BE_MARKUP = re.compile(r"[^A-Za-z0-9 ,.+()'−—“”-]|www")
_NOT_IN_WIKILINKS = re.compile(r"[\[\]|#^%\\]")


class Linked(Markdown):
    # Obsidian keeps a plain line break, and shows the backslash while editing.
    line_break = "  \n"

    def __init__(self, files: Mapping[int, str], pictures: Mapping[str, str], folder: str) -> None:
        """`files` are by the entry that a span names, and `folder` holds the note that is being written."""
        self._files, self._folder = files, folder
        super().__init__({id: self._relative(path) for id, path in pictures.items()})
        self._links: dict[tuple[int, str], str] = {}

    def text(self, phrase: Phrase) -> str:
        # An empty line would end the paragraph, and an indented one after it would be code.
        text = super().text(phrase)
        return re.sub(r"(?<=\n)[ \t]+", "", text) if "\n" in text else text

    def run(self, parts: Phrase) -> str:
        written, unlinked = "", ""
        for part in parts:
            if isinstance(part, str):
                unlinked += part
            elif part.entry in self._files and "\n" not in part.text:
                written = self._joined(written, unlinked)
                # After `!`, a link would embed its note.
                written = (f"{written[:-1]}\\!" if written.endswith("!") else written) + self._link(part)
                unlinked = ""
            else:
                unlinked += part.text
        return self._joined(written, unlinked)

    def _joined(self, linked: str, text: str) -> str:
        """Appends the text, escaped. A `(` straight after a link is escaped too, or it would begin an address."""
        return linked + ("\\" if linked and text.startswith("(") else "") + self.escaped(text)

    def inert(self, text: str) -> str:
        return _OWN_MARKUP.sub(backslashed, super().inert(text)) if _MAY_BE_MARKUP.search(text) else text

    def _relative(self, file: str) -> str:
        """Only a path that begins with a dot is sure to lead to this folder's file, inside a larger vault."""
        path = posixpath.relpath(f"/{file}", f"/{self._folder}") if self._folder else file
        return path if path.startswith("../") else f"./{path}"

    def _link(self, span: Span) -> str:
        key = span.entry, span.text
        if key not in self._links:
            path, shown = self._relative(self._files[span.entry]), self.escaped(span.text)
            # A wikilink takes no escapes.
            is_plain = shown == span.text and not _NOT_IN_WIKILINKS.search(path)
            self._links[key] = f"[[{path[:-3]}|{shown}]]" if is_plain else f"[{shown}]({quote(path, errors='replace')})"
        return self._links[key]
