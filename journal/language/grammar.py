"""Sort a command's words into options, arguments and the story's words, in a form that click cannot misread."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

import click

from events.errors import Invalid
from journal.language.splitter import Word, Words, require_unicode

# words: ends with the story's words after a colon. prose: is all words. title: keeps its colons. plain: a view.
Style = Literal["words", "prose", "title", "plain"]

# Autocorrect turns two hyphens into a dash.
_OPTION = re.compile(r"(--|[-–—])([a-z][a-z-]*)(?:=(.*)|:?)", re.IGNORECASE | re.DOTALL)
_DICE = re.compile(r"--[bo]{1,2}-?:?", re.IGNORECASE)
_CARD = re.compile(r"[1-8a][hdsc♥♦♠♣]\ufe0f?[,:]?", re.IGNORECASE)
_RUNNING = ("--gm", "--player", "--to", "--date")
_CARD_LISTS = ("--deck", "--gm-deck")
_VERBATIM = ("--words", "--file")


class Grammar(NamedTuple):
    style: Style
    takes_value: Mapping[str, bool]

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
        if self.style in ("words", "prose"):
            options += self._story(words.rest(), options, given=colon, literal=literal)
        if self.style != "plain":
            require_unicode("".join(each for each in options + arguments if not each.startswith("--file=")))
        return [*options, "--", *arguments]

    def leading_options(self, words: Words) -> list[str]:
        options = []
        while (word := words.peek()) is not None and (name := self._option(word)):
            words.take()
            options.append(self._with_value(name, word, words)[0])
        return options

    def _story(self, text: str, options: list[str], *, given: bool, literal: bool) -> list[str]:
        """The story's words as an option."""
        if any(option.startswith("--words=") for option in options):
            if text:
                raise Invalid("The words are given twice.", "Use either a colon or --words, with its text in quotes.")
            return []
        for place, word in enumerate(text.rsplit(maxsplit=2)[:-3:-1]):
            name = self._option(Word(word))
            if name and not literal and name in self.takes_value and (place == 0 or self.takes_value[name]):
                raise Invalid(
                    f"The words end in the option {name}.",
                    "Put options before the words, or give the words with --words if that is part of them.",
                )
        return [f"--words={text}"] if given or text else []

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
            while (keeps_colons or not parts[-1].colon) and self._runs_on(name, parts[-1], words.peek()):
                parts.append(words.take() or Word())
        if keeps_colons or not parts[-1].colon:
            return f"{name}={' '.join(parts)}", False
        return f"{name}={' '.join(parts)[:-1].rstrip()}", True

    def _runs_on(self, name: str, last: Word, following: Word | None) -> bool:
        if following is None or last.quoted or following.quoted or self.style == "plain":
            return False
        if name in _CARD_LISTS:
            # `As` and `Ah` begin a goal.
            return bool(_CARD.fullmatch(following)) and following not in ("As", "Ah", "Ad", "Ac")
        return name in _RUNNING and following != "/" and not self._option(following)
