"""The recap as CommonMark. Users' text is escaped only where it could be taken for markup."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from urllib.parse import quote

from events.text import clean
from events.types.formatting import Stress
from projections.recap.formats.markup import tagged
from projections.text.addresses import may_hold_one, parted
from projections.text.blocks import PICTURES, Block, Passage, bullets
from projections.text.phrases import Phrase, Span, joined, plain

HEADINGS = {"title": "#", "part": "##", "scene": "###"}
_MARKS = {"strong": "**", "emphasis": "*", "label": "*", "dice": "`"}
_STRESSES = {"bold": "**", "italic": "*", "crossed": "~~"}
_INLINE = re.compile(
    r"[\\`*\[\]<|~$]"
    r"|&(?=[#\w]|$)"  # an entity
    r"|_(?:(?<![^\W_]_)|(?![^\W_]))"  # an underscore is harmless between letters
    r"|:(?=//)|\.(?<=www\.)|@(?<=\S@)"  # GitHub's bare links
)
_SIGNS = re.compile(r"[\\`*\[\]<|~$&_@/]|ww\.")  # far quicker to look for
_LONGEST_ALT = 120
_LINE_START = re.compile(r"^[ \t]*(?:\d+(?=[.)])|(?=[-+=#>:]))", re.MULTILINE)


class Markdown:
    """Writes blocks as CommonMark. Subclasses change what is escaped, and how a name is written."""

    line_break = "\\\n"

    def __init__(self, pictures: Mapping[str, str] | None = None) -> None:
        """`pictures` has the relative path of each one's file. Without it, give only blocks that are `in_words`."""
        self._pictures = pictures or {}

    def document(self, blocks: Sequence[Block]) -> Iterator[str]:
        for place, block in enumerate(blocks):
            text = self._contents(block, anchors(blocks)) if block.kind == "contents" else self.block(block)
            yield f"\n{text}\n" if place else f"{text}\n"

    def block(self, block: Block) -> str:
        kind, passages, _ = block
        if kind in ("list", "accounts"):
            body = "\n".join(self._items(passages))
        elif kind in PICTURES:
            phrase, path = passages[0].phrase, quote(self._pictures[passages[0].picture or ""], errors="replace")
            alt = self.inert(" ".join(text_only(phrase).split())[:_LONGEST_ALT]) or "A picture"
            return f"![{alt}]({path})" + (f"\n\n{self.text(phrase)}" if phrase[kind == "portrait" :] else "")
        elif kind in HEADINGS:
            # A heading's closing #s would be dropped.
            return f"{HEADINGS[kind]} " + re.sub(r"(?<![^ ])(?=#+$)", r"\\", self.inline(passages[0].phrase))
        else:
            body = self.text(
                joined(" ", (each.phrase for each in passages)) if len(passages) > 1 else passages[0].phrase
            )
        return "> " + body.replace("\n", "\n> ") if kind in ("aside", "accounts", "warning") else body

    def text(self, phrase: Phrase) -> str:
        text = self.inline(phrase)
        if text[:1].isalpha() and "\n" not in text:
            return text
        return _LINE_START.sub(r"\g<0>\\", text).replace("\n", self.line_break)

    def inline(self, phrase: Phrase) -> str:
        """Returns the phrase as Markdown. Neighbours of one style share its marks, since **a****b** would not parse."""
        written, style, remembered = "", "", self._marked
        run: list[Span | str] = []
        for part in phrase:
            if not isinstance(part, str) and part.stresses:
                return self._with_stresses(phrase)
            mark = "" if isinstance(part, str) else _MARKS.get(part.kind, "")
            if mark != style:
                written, style, run = written + remembered(tuple(run), style) if run else written, mark, []
            run.append(part)
        return written + remembered(tuple(run), style)

    def _with_stresses(self, phrase: Phrase) -> str:
        runs = [(key, list(run)) for key, run in groupby(phrase, lambda part: getattr(part, "stresses", ()))]
        texts = [self.run(run) if stresses else self.inline(run) for stresses, run in runs]
        # What stands beside each run. Another run's stress stands there as its marks.
        edges = [" ", *("*" if stresses else text for (stresses, _), text in zip(runs, texts, strict=True)), " "]
        for at, (stresses, _) in enumerate(runs):
            if stresses and (text := texts[at]):
                opening = "".join(_STRESSES[each] for each in reversed(stresses))
                inner = "~" if "crossed" in stresses and len(stresses) > 1 else text
                parses = _takes_mark(edges[at][-1:], inner[0]) and _takes_mark(edges[at + 2][:1], inner[-1])
                texts[at] = opening + text + opening[::-1]
                texts[at] = texts[at] if parses and text == text.strip() else self.crowded(text, texts[at], stresses)
        return "".join(texts)

    def crowded(self, text: str, marked: str, stresses: Sequence[Stress]) -> str:
        """Returns stressed text whose neighbours would keep its `marked` form from being read as such."""
        return tagged(text, stresses)

    def _items(self, passages: Sequence[Passage]) -> Iterator[str]:
        margins = [""]
        for (phrase, *_), (depth, sign) in zip(passages, bullets(passages), strict=True):
            # Only a 1 can start a numbered list straight under an item's text.
            gap = "\n" if 0 < depth == len(margins) - 1 and sign not in ("-", "1.") else ""
            margins[depth + 1 :] = [margins[depth] + " " * (len(sign) + 1)]
            yield f"{gap}{margins[depth]}{sign} " + self.text(phrase).replace("\n", f"\n{margins[-1]}")

    def run(self, parts: Phrase) -> str:
        return self.escaped(text_only(parts))

    def escaped(self, text: str) -> str:
        text = text if text.isprintable() else clean(text)
        if not may_hold_one(text):
            return self.inert(text)
        return "".join(self.inert(before) + (address and self.address(address)) for before, address in parted(text))

    def inert(self, text: str) -> str:
        return _INLINE.sub(backslashed, text) if _SIGNS.search(text) else text

    def address(self, address: str) -> str:
        """Returns an address in a form that needs no backslash, which would be copied with it."""
        if re.match(r"\w+://", address):
            return f"<{address}>"
        return address if re.fullmatch(r"[\w./@?-]+", address) and "_" not in address else f"`{address}`"

    def _marked(self, run: Phrase, mark: str) -> str:
        # Only dice are code, in which nothing is escaped.
        text = text_only(run) if mark == "`" else self.run(run)
        return f"{mark}{text}{mark}" if text else ""

    def _contents(self, block: Block, targets: dict[str, str]) -> str:
        return "\n".join(f"- [{self.inline(each.phrase)}](#{targets[plain(each.phrase)]})" for each in block.passages)


def _takes_mark(outside: str, inside: str) -> bool:
    """True if CommonMark is sure to read a mark between those characters as the edge of a stress."""
    is_apart = outside.isspace() or (bool(outside) and unicodedata.category(outside)[0] == "P")
    return outside not in "*~" and (is_apart or inside.isalnum())


def text_only(phrase: Phrase) -> str:
    return "".join([part if isinstance(part, str) else part.text for part in phrase])


def backslashed(found: re.Match[str]) -> str:
    return "\\" + found[0]


def anchors(blocks: Iterable[Block]) -> dict[str, str]:
    """Returns the id that GitHub gives each part's heading. An id that repeats an earlier one is numbered."""
    taken: Counter[str] = Counter()
    found = {}
    for block in blocks:
        if block.kind in HEADINGS:
            heading = plain(block.passages[0].phrase)
            anchor = first = "".join(filter(_is_kept, heading.lower())).replace(" ", "-")
            while anchor in taken:
                taken[first] += 1
                anchor = f"{first}-{taken[first]}"
            taken[anchor] = 0
            if block.kind == "part":
                found[heading] = anchor
    return found


def _is_kept(character: str) -> bool:
    category = unicodedata.category(character)
    return character in " -" or category[0] in "LM" or category in ("Nd", "Nl", "Pc")
