"""Parse a line once, the same way for the shell, a script, the prompt, an edit file and the web table."""

import re
from collections.abc import Mapping
from dataclasses import replace

from events import limits
from events.errors import Invalid, Refusal
from journal.syntax import formatting, wishes
from journal.syntax.command import Catalog, Command, Option, Style, UnknownCommand, find
from journal.syntax.lexer import (
    ArgumentLexer,
    Lexer,
    TextLexer,
    Word,
    as_typed,
    is_meant,
    require_unicode,
    shown,
)
from journal.syntax.line import Line
from projections.text.secrecy.option import SECRET_OPTION, has_option
from projections.text.secrecy.signs import IsSomeone, nobody
from projections.text.typos import close_to, likest

# Autocorrect turns two hyphens into a dash.
_OPTION = re.compile(r"(--|[-–—])([a-z][a-z-]*)(?:=(.*)|:?)", re.IGNORECASE | re.DOTALL)
_DICE = r"(?i)--[bo]{1,2}-?:?"
_CARD = r"(?i)[1-8a][hdsc♥♦♠♣]\ufe0f?[,:]?"
_MOST_WORDS = 5_000
_LONGEST_SPEAKER = 24  # words


class StrayOption(Invalid):
    def __init__(self, option: str) -> None:
        super().__init__(
            f"The words hold the option {option}.",
            "Put options before the words, or give the words with --words if that is part of them.",
        )
        self.option = option


def parse(lexer: Lexer, catalog: Catalog) -> Line:
    """Returns the line. Nothing is raised: a line that cannot be played holds its refusal."""
    line = Line(lexer.text, catalog, lexer.exact)
    if len(lexer.text) > limits.TYPED:
        line.refusal = Invalid(
            f"A line is at most {limits.TYPED:,} characters, and a move's words at most {limits.WORDS:,}.",
            "Split it over several moves.",
        )
        return line
    _Parser(lexer, line).parse()
    if line.has("--help") and line.command and not line.refusal:
        about = [Word(line.command.name)]
        return replace(line, command=catalog.get("help"), arguments=about, options=_of_run(line), asked_about=line)
    return line


def reparse(line: Line, text: str) -> Line:
    """Returns other text, parsed as that line was."""
    return parse(TextLexer(text, exact=line.exact), line.catalog)


def as_speech(line: Line) -> Line | None:
    """Returns the line as `NAME: words`, if it has that form and its command's word may begin a name."""
    if not (line.command and line.command.may_begin_name) or (line.exact and line.head.islower()):
        return None
    text = line.text[line.head.start :]
    speech = Line(text, line.catalog, line.exact)
    _Parser(TextLexer(text, exact=line.exact), speech).parse(is_speech=True)
    return speech if speech.is_speech and not speech.refusal else None


class _Parser:
    """Fills in a line. After a fault it reads on, and the first fault is the line's refusal."""

    def __init__(self, lexer: Lexer, line: Line) -> None:
        self._lexer, self._line = lexer, line
        self._options: Mapping[str, Option] = {}
        self._style: Style = "words"
        self._is_literal = False  # a shell's `--` said that no options follow

    def parse(self, *, is_held: bool = False, is_speech: bool = False) -> None:
        line, whole = self._line, self._lexer.rest()
        line.head = self._lexer.head()
        line.colon = line.head.colon
        self._require_unicode(line.head if isinstance(self._lexer, ArgumentLexer) else line.text)
        line.command = None if line.head.braced or is_speech else find(line.head, line.catalog)
        if line.command and line.command.name == "gm" and wishes.opens_with_wish(whole.partition(" --")[0]):
            # As in `gm only: …`.
            line.command = None
            self._refuse(wishes.Wish())
        self._lexer.wide_colon = line.command is None or line.command.style == "words"
        command = line.command or self._speech()
        if command is None:
            line.rest = self._lexer.rest()
            return
        self._options, self._style = command.options, command.style
        if not (command.holds_move and not is_held and self._held_move(command)):
            self._arguments()
            self._story(command)
        self._require_known_options()

    def _speech(self) -> Command | None:
        """Reads a line that begins with no command as `NAME: words`, and returns `say` if it has that form."""
        line = self._line
        while not line.colon and len(line.words) < _LONGEST_SPEAKER - 1:
            if (word := self._lexer.peek()) is None or word.unclosed:
                break
            line.colon = self._take(word).colon
        if not line.colon or not line.head.strip():
            self._refuse(UnknownCommand(line.head, line.catalog))
        if line.refusal:
            return None
        first = [line.head] if line.head.braced else [Word(part.strip('"“”')) for part in line.head.split()]
        line.arguments = first + [word.without_colon() for word in line.words if word != ":"]
        if line.head[0] in '"“' and not line.arguments[-1].quoted:
            line.arguments[-1] = Word(line.arguments[-1].rstrip('"”'))
        line.command, line.is_speech = line.catalog.get("say"), True
        return line.command

    def _held_move(self, command: Command) -> bool:
        """Reads a correction's number, and the move after it if there is one. True if there was."""
        line = self._line
        while (word := self._lexer.peek()) is not None and (name := self._option_in(word)):
            self._option(name, self._take(word))
        if word is None:
            return False
        line.arguments.append(self._take(word).without_colon())
        line.colon, following = word.colon, self._lexer.peek()
        if word.colon or following is None or following == ":" or following.startswith("--"):
            return False
        held = line.held = Line(line.text, line.catalog, line.exact)
        line.rest = self._lexer.rest()
        _Parser(self._lexer, held).parse(is_held=True)
        if not (held.command and held.command.is_move) and not isinstance(held.refusal, wishes.Wish):
            problem = f"After its number, `{command.name}` takes a move or a colon."
            self._refuse(Invalid(problem, f"Type `{command.form}`."))
        elif held.refusal:
            self._refuse(held.refusal)
        line.options += _of_run(held) + [each for each in held.options if each[0] == "--help"]
        return True

    def _arguments(self) -> None:
        """Reads arguments and options, up to the story's words."""
        line, lexer, has_story = self._line, self._lexer, self._style in ("words", "prose")
        self._is_literal = not line.colon and lexer.ends_options()
        if lexer.peek() == "-h" and lexer.rest() == "-h" and not (line.colon or self._is_literal):
            line.options.append(("--help", Word()))
            lexer.take()
        while not (line.colon and has_story) and (word := lexer.peek()) is not None:
            name = None if self._is_literal else self._option_in(word)
            if self._style == "prose" and name not in self._options and word != ":":
                break
            if len(line.words) >= _MOST_WORDS:
                self._refuse(Invalid(f"A command has at most {_MOST_WORDS:,} words.", "Story words go after a colon."))
                break
            self._take(word)
            if name:
                self._option(name, word)
            elif word.colon and has_story:
                line.colon = True
                line.arguments += [word.without_colon()] if word != ":" else []
            else:
                line.arguments.append(word)
        line.colon &= has_story

    def _option(self, name: str, word: Word) -> None:
        option, wide_colon = self._options.get(name, Option(name)), self._lexer.wide_colon
        self._lexer.wide_colon &= option.runs != "verbatim"
        self._value(name, option, word)
        self._lexer.wide_colon = wide_colon

    def _value(self, name: str, option: Option, word: Word) -> None:
        if "=" in word:
            parts = [word.saying(word.partition("=")[2], quoted=word.braced)]
        elif not option.metavar:
            self._line.options.append((name, Word()))
            self._line.colon = word.colon
            return
        elif (first := self._lexer.peek()) is None or (option.runs != "verbatim" and self._option_in(first)):
            self._line.awaited = name if first is None else None
            self._misuse(f"{name} needs a value after it.")
            return
        else:
            parts = [self._take(first)]
        keeps_colons = option.runs in ("verbatim", "title") or self._style == "plain"
        while "=" not in word and (keeps_colons or not parts[-1].colon) and (more := self._more_of(option, parts[0])):
            parts.append(self._take(more))
        self._line.colon = parts[-1].colon and not keeps_colons
        parts[-1] = parts[-1].without_colon() if self._line.colon else parts[-1]
        text = parts[0] if option.runs == "verbatim" else as_typed(parts).rstrip()
        self._line.options.append((name, Word(text) if len(parts) > 1 else parts[0].saying(text, marked="")))
        if not option.metavar and name in self._options:
            self._misuse(f"Option '{name}' does not take a value.")

    def _more_of(self, option: Option, first: Word) -> Word | None:
        """Returns the next word if the option's value runs on into it."""
        word = self._lexer.peek()
        if word is None or first.quoted or option.runs in ("word", "verbatim"):
            return None
        if word.quoted:
            # A nickname, as in Rose "Thorn" Vale. A phrase in quotes is the title or aspect that comes next.
            return word if option.runs == "title" and word.marked and " " not in word else None
        if option.runs == "cards":
            # `As` and `Ah` begin a goal.
            return word if re.fullmatch(_CARD, word) and word not in ("As", "Ah", "Ad", "Ac") else None
        return None if word == "/" or self._option_in(word) else word

    def _story(self, command: Command) -> None:
        line, given = self._line, self._line.option("--words")
        line.rest = self._lexer.rest()
        words = line.rest
        try:
            words, line.formatting = formatting.read(words) if line.exact else (words, None)
        except Invalid as refusal:
            self._refuse(refusal)
        if command.is_public and not line.has("--secret"):
            self._require_no_wish("" if line.exact and is_meant(line.rest) else words)
        if given is not None and words:
            self._refuse(
                Invalid("The words are given twice.", "Use either a colon or --words, with its text in quotes.")
            )
        if words and not self._is_literal and (stray := self._stray_option(line.rest)):
            self._refuse(StrayOption(stray))
        line.story = given if given is not None else words if words or line.colon else None
        if self._style != "plain":
            self._require_unicode(words, *line.arguments, *(each for name, each in line.options if name != "--file"))

    def _require_no_wish(self, story: str) -> None:
        line = self._line
        if line.typed(line.head) == ">" and line.text.startswith("!", line.head.end):
            story = f">{story}"  # a spoiler, and not narration that begins with its mark
        given = [value for name, value in line.options if name not in ("--words", "--file") and value]
        # A file's name is judged as one, once it is known.
        arguments = [] if line.command and line.command.takes_path else line.arguments
        names = [[word for word in name if not word.is_meant] for name in (arguments, *([each] for each in given))]

        def is_wish(is_someone: IsSomeone) -> bool:
            return wishes.in_words(story, is_someone) or any(wishes.in_names(each, is_someone) for each in names)

        line.is_wish = is_wish
        if is_wish(nobody) or has_option([word for word in line.arguments if not word.is_meant]):
            self._refuse(wishes.Wish(can_be_secret="--secret" in self._options))

    def _stray_option(self, story: str) -> str | None:
        """Returns an option that stands at either end of the story's words, or --secret from anywhere in them."""
        first, *_ = words = story.rsplit(maxsplit=2)
        last, before_last = self._nearest_option(words[-1]), self._nearest_option(words[-2]) if len(words) > 1 else None
        if last:
            return last.name
        if before_last and before_last.metavar:
            return before_last.name
        if "--secret" in self._options and SECRET_OPTION.search(story):
            return "--secret"
        leading = self._options.get(self._option_in(Word(first.partition(" ")[0])) or "")
        return leading.name if leading and leading.help and leading.name != "--words" else None

    def _nearest_option(self, word: str) -> Option | None:
        """Returns the option that the word is or, with two hyphens, nearly is."""
        if not (name := self._option_in(Word(word.rstrip(".,!")))):
            return None
        begun = [each for each in self._options if len(name) > 4 and each.startswith(name)]
        alike = likest(name[:40], self._options, 0.85)
        near = [name] if name in self._options else begun or ([alike] if alike else [])
        return self._options[near[0]] if near else None

    def _option_in(self, word: Word) -> str | None:
        """Returns the name of the option that the word is. With two hyphens it may be one that the command lacks."""
        if word.quoted or word.escaped or not (found := _OPTION.fullmatch(word)) or re.fullmatch(_DICE, word):
            return None
        name = f"--{found[2].lower()}"
        return name if name in self._options or found[1] == "--" else None

    def _require_known_options(self) -> None:
        for name, _ in self._line.options:
            if name not in self._options and not self._line.has("--help"):
                near = close_to(name[2:40], [each[2:] for each, option in self._options.items() if option.help])
                self._misuse(f"No such option {shown(name)}." + (f" Did you mean --{near[0]}?" if near else ""))
                return

    def _require_unicode(self, *texts: str) -> None:
        try:
            require_unicode("".join(texts))
        except Invalid as refusal:
            self._refuse(refusal)

    def _take(self, word: Word) -> Word:
        """Takes the word that was peeked at."""
        self._lexer.take()
        self._line.words.append(word)
        if word.unclosed:
            self._refuse(Invalid("A double quote is never closed.", "Close it, or leave it out: names need no quotes."))
        return word

    def _misuse(self, problem: str) -> None:
        assert self._line.command
        self._refuse(self._line.command.misuse(problem))

    def _refuse(self, refusal: Refusal) -> None:
        self._line.refusal = self._line.refusal or refusal


def _of_run(line: Line) -> list[tuple[str, Word]]:
    """Returns the line's options that hold for a whole run."""
    return [each for each in line.options if each[0] in ("--file", "--json")]
