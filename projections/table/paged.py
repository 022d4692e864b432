"""A mapping that grows for years, kept in pages so that a move reads and writes only the few that it needs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter
from pydantic_core import core_schema

from events.store.record import checksum

Kept = TypeVar("Kept")

KEYS_TO_A_PAGE = 500


class Codec(Generic[Kept]):
    """Turns a page's values into text and back. pydantic is slow to prepare, so it is asked only when needed."""

    def __init__(self, kind: Any, revived: Callable[[Kept], Kept] = lambda value: value) -> None:
        self._kind, self._revived = kind, revived

    @cached_property
    def _adapter(self) -> TypeAdapter[dict[int, Kept]]:
        return TypeAdapter(dict[int, self._kind])  # type: ignore[name-defined]

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        """Lets a field that is `Annotated[Paged[…], codec]` be stored as its pages' checksums.

        To write it, pydantic's `context` is a dict, which gains the pages. To read it, it is a function to find one.
        """

        def stored(paged: Paged[Kept], info: Any) -> dict[int, str]:
            info.context.update(paged.by_checksum)
            return paged.checksums

        def read(checksums: dict[str, str], info: Any) -> Paged[Kept]:
            return Paged(self, {int(number): info.context(self, key) for number, key in checksums.items()})

        serializer = core_schema.plain_serializer_function_ser_schema(stored, info_arg=True)
        return core_schema.with_info_plain_validator_function(read, serialization=serializer)

    def dump(self, values: dict[int, Kept]) -> str:
        return self._adapter.dump_json(values).decode()

    def parse(self, text: str) -> dict[int, Kept]:
        return {key: self._revived(value) for key, value in self._adapter.validate_json(text).items()}


class Page(Generic[Kept]):
    """Values with nearby keys. It is made from them or from their text, and works out the other when asked."""

    def __init__(self, codec: Codec[Kept]) -> None:
        self._codec = codec
        self._derived: dict[object, Any] = {}

    @classmethod
    def of_values(cls, codec: Codec[Kept], values: dict[int, Kept]) -> "Page[Kept]":
        page = cls(codec)
        page.values = values
        return page

    @classmethod
    def of_text(cls, codec: Codec[Kept], text: str) -> "Page[Kept]":
        page = cls(codec)
        page.text = text
        return page

    @cached_property
    def values(self) -> dict[int, Kept]:
        return self._codec.parse(self.text)

    @cached_property
    def text(self) -> str:
        return self._codec.dump(self.values)

    @cached_property
    def checksum(self) -> str:
        return checksum(self.text)

    def where(self, test: Callable[[Kept], bool]) -> list[Kept]:
        if test not in self._derived:
            self._derived[test] = list(filter(test, self.values.values()))
        passing: list[Kept] = self._derived[test]
        return passing

    def words(self, of: Callable[[Kept], str]) -> str:
        """Returns the text that the function gives of each value, all together."""
        if of not in self._derived:
            self._derived[of] = "\n".join(map(of, self.values.values()))
        text: str = self._derived[of]
        return text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Page) and self.values == other.values


@dataclass(frozen=True)
class Paged(Generic[Kept]):
    """Values by the number of a move, in that order. A change gives a new one, which shares the other pages."""

    codec: Codec[Kept]
    pages: dict[int, Page[Kept]] = field(default_factory=dict)

    @cached_property
    def checksums(self) -> dict[int, str]:
        return {number: page.checksum for number, page in self.pages.items()}

    @cached_property
    def by_checksum(self) -> dict[str, Page[Kept]]:
        return dict(zip(self.checksums.values(), self.pages.values(), strict=True))

    def __iter__(self) -> Iterator[Kept]:
        return chain.from_iterable(page.values.values() for page in self.pages.values())

    def __reversed__(self) -> Iterator[Kept]:
        return chain.from_iterable(reversed(page.values.values()) for page in reversed(self.pages.values()))

    def __bool__(self) -> bool:
        return bool(self.pages)

    def __len__(self) -> int:
        return sum(len(page.values) for page in self.pages.values())

    def __contains__(self, key: int) -> bool:
        return self.get(key) is not None

    def get(self, key: int) -> Kept | None:
        page = self.pages.get(key // KEYS_TO_A_PAGE)
        return page.values.get(key) if page else None

    def as_dict(self) -> dict[int, Kept]:
        return {key: value for page in self.pages.values() for key, value in page.values.items()}

    def where(self, test: Callable[[Kept], bool]) -> list[Kept]:
        """Returns the values that pass. Each page remembers its answer, so give a named function and no lambda."""
        return list(chain.from_iterable(page.where(test) for page in self.pages.values()))

    def mentioning(self, letters: str, words_of: Callable[[Kept], str]) -> Iterator[Kept]:
        """Yields the values whose words hold those letters. As with `where`, give a named function."""
        pages = (page for page in self.pages.values() if letters in page.words(words_of))
        return (value for page in pages for value in page.values.values() if letters in words_of(value))

    def with_value(self, key: int, value: Kept) -> "Paged[Kept]":
        number = key // KEYS_TO_A_PAGE
        old = self.pages[number].values if number in self.pages else {}
        pages = self.pages | {number: Page.of_values(self.codec, _in_order(old | {key: value}))}
        return Paged(self.codec, pages if old else _in_order(pages))

    def without(self, key: int) -> "Paged[Kept]":
        if key not in self:
            return self
        number, pages = key // KEYS_TO_A_PAGE, dict(self.pages)
        if left := {other: value for other, value in pages[number].values.items() if other != key}:
            pages[number] = Page.of_values(self.codec, left)
        else:
            del pages[number]
        return Paged(self.codec, pages)


def _in_order(values: dict[int, Kept]) -> dict[int, Kept]:
    return {key: values[key] for key in sorted(values)}
