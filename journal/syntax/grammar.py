"""Sort a command's words into options, arguments and the story's words, in a form that click cannot misread."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Literal, NamedTuple

import click

from events.errors import Invalid
from journal.syntax import wishes
from journal.syntax.lexer import Word, Words, as_typed, require_unicode

# words: ends with the story's words after a colon. prose: is all words. title: keeps its colons. plain: a view.
Style = Literal["words", "prose", "title", "plain"]

# Autocorrect turns two hyphens into a dash.
_OPTION = re.compile(r"(--|[-–—])([a-z][a-z-]*)(?:=(.*)|:?)", re.IGNORECASE | re.DOTALL)
SECRET_OPTION = re.compile(r"(?<!\S)(?:--|[–—])secret\b", re.IGNORECASE)
_DICE = re.compile(r"--[bo]{1,2}-?:?", re.IGNORECASE)
_CARD = re.compile(r"[1-8a][hdsc♥♦♠♣]\ufe0f?[,:]?", re.IGNORECASE)
_RUNNING = ("--gm", "--player", "--to", "--date", "--with")
_CARD_LISTS = ("--deck", "--gm-deck")
_VERBATIM = ("--words", "--file")
_GENERAL = ("--words", "--file", "--json", "--help")
_MOST_ARGUMENTS = 5_000


class StrayOption(Invalid):
    def __init__(self, option: str) -> None:
        super().__init__(
            f"The words hold the option {option}.",
            "Put options before the words, or give the words with --words if that is part of them.",
        )
        self.option = option


class Grammar(NamedTuple):
    style: Style
    takes_value: Mapping[str, bool]
    is_story: bool = False  # its names and words go into the story, where the table sees them

    def arrange(self, words: Words, *, colon: bool) -> list[str]:
        """`colon` says that one stood straight after the command."""
        options: list[str] = []
        arguments: list[str] = []
        literal = not colon and words.ends_options()
        if words.peek() == "-h" and words.rest() == "-h" and not (colon or literal):
            return ["--help", "--"]
        while not (colon and self.style in ("words", "prose")) and (word := words.peek()) is not None:
            name = None if literal else self._option(word)
            if self.style == "prose" and name not in self.takes_value and word != ":":
                break
            words.take()
            if name:
                option, colon = self._with_value(name, word, words)
                options.append(option)
            elif word.colon and self.style in ("words", "prose"):
                colon = True
                arguments += [word.without_colon()] if word != ":" else []
            else:
                arguments.append(word)
            if len(options) + len(arguments) > _MOST_ARGUMENTS:
                raise Invalid(f"A command has at most {_MOST_ARGUMENTS:,} words.", "Story words go after a colon.")
        story = words.rest() if self.style in ("words", "prose") else ""
        if self.is_story and "--secret" not in options:
            self._require_no_wish(arguments, options, story)
        if self.style in ("words", "prose"):
            options += self._story(story, options, given=colon, literal=literal)
        if self.style != "plain":
            require_unicode("".join(each for each in options + arguments if not each.startswith("--file=")))
        return [*options, "--", *arguments]

    def leading_options(self, words: Words) -> list[str]:
        options = []
        while (word := words.peek()) is not None and (name := self._option(word)):
            words.take()
            options.append(self._with_value(name, word, words)[0])
        return options

    def _require_no_wish(self, arguments: list[str], options: list[str], story: str) -> None:
        values = [option.partition("=")[2] for option in options if not option.startswith(_VERBATIM)]
        title = " ".join(arguments) if self.style == "title" else ""
        is_quoted = bool(arguments) and getattr(arguments[0], "quoted", False)
        opens_title = not is_quoted and wishes.opens_with_wish(title)
        if opens_title or wishes.has_mark([*arguments, *values]) or wishes.without_wish(story) is not None:
            raise wishes.Wish(can_be_secret="--secret" in self.takes_value)

    def _story(self, text: str, options: list[str], *, given: bool, literal: bool) -> list[str]:
        """The story's words as an option."""
        if any(option.startswith("--words=") for option in options):
            if text:
                raise Invalid("The words are given twice.", "Use either a colon or --words, with its text in quotes.")
            return []
        for name in () if literal else self._stray_options(text):
            raise StrayOption(name)
        return [f"--words={text}"] if given or text else []

    def _stray_options(self, text: str) -> list[str]:
        """Returns the options at either end of the words, and --secret anywhere in them."""
        ending = [self._nearest_option(word) for word in text.rsplit(maxsplit=2)[:-3:-1]]
        stray = [
            name for at, name in enumerate(ending) if name in self.takes_value and (at == 0 or self.takes_value[name])
        ]
        secret = ["--secret"] if "--secret" in self.takes_value and SECRET_OPTION.search(text) else []
        first = self._option(Word(text.partition(" ")[0])) or ""
        leading = [first] if first in self.takes_value and first not in _GENERAL else []
        return list(dict.fromkeys(stray + secret + leading))

    def _nearest_option(self, word: str) -> str:
        """Returns the option that the word is or, with two hyphens, nearly is. "" if there is none."""
        name = self._option(Word(word.rstrip(".,!"))) or ""
        begun = [each for each in self.takes_value if len(name) > 4 and each.startswith(name)]
        return next(iter(begun or get_close_matches(name[:40], self.takes_value, 1, 0.85)), "")

    def _option(self, word: Word) -> str | None:
        found = None if word.quoted or _DICE.fullmatch(word) else _OPTION.fullmatch(word)
        if found is None:
            return None
        name = f"--{found[2].lower()}"
        # An unknown option goes to click, which names the nearest.
        return name if name in self.takes_value or found[1] == "--" else None

    def _with_value(self, name: str, option: Word, words: Words) -> tuple[str, bool]:
        """The option with its value, if it takes one, and whether a colon ended it."""
        keeps_colons = name in _VERBATIM or name == "--to" or self.style == "plain"
        if "=" in option:
            parts = [Word.of(option.partition("=")[2], colon=option.colon)]
        elif not self.takes_value.get(name):
            return name, option.colon
        else:
            first = words.take()
            if first is None or (name not in _VERBATIM and self._option(first)):
                raise click.UsageError(f"{name} needs a value after it.")
            parts = [first]
            while (keeps_colons or not parts[-1].colon) and self._runs_on(name, parts, words):
                parts.append(words.take() or Word())
        if keeps_colons or not parts[-1].colon:
            return f"{name}={parts[0] if name in _VERBATIM else as_typed(parts)}", False
        return f"{name}={as_typed([*parts[:-1], parts[-1].without_colon()]).rstrip()}", True

    def _runs_on(self, name: str, parts: list[Word], words: Words) -> bool:
        following = words.peek()
        if following is None or parts[0].quoted or self.style == "plain":
            return False
        if following.quoted:
            # A nickname, as in Rose "Thorn" Vale. A phrase in quotes is the title or aspect that comes next.
            return name == "--to" and bool(following.marked) and " " not in following
        if name in _CARD_LISTS:
            # `As` and `Ah` begin a goal.
            return bool(_CARD.fullmatch(following)) and following not in ("As", "Ah", "Ad", "Ac")
        return name in _RUNNING and following != "/" and not self._option(following)
