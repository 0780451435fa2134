"""What the reader is asked, the table that every file becomes, and what the reader gives back."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, Literal, NamedTuple, TypeVar

from msgspec import Meta, Struct, field

from game.phrases import Phrase, english, phrase
from game.words.entries import LONGEST_LIST, Entry
from game.words.text import tidy

# Leaves room for titles and repeats around the longest list, and bounds the work on a huge file.
MOST_ROWS = 4 * LONGEST_LIST
MOST_COLUMNS = 64
LONGEST_LINE = 10_000
# Every guess about a list is made from this many of its first rows.
SAMPLE = 100
_LONGEST_EXCERPT = 80

_Item = TypeVar("_Item")
Position = Annotated[int, Meta(ge=1, le=9999)]


class Choices(Struct, kw_only=True):
    """How to read a file. Whatever is None is guessed. Numbers count from 1."""

    encoding: str | None = None
    sheet: Position | None = None
    part: Literal["tables", "text", "all"] | None = None  # Of a document that has both.
    separator: str | None = None
    wrapped: bool | None = None  # A line without a separator goes on with the clue above it.
    heading: bool | None = None  # The table's first row names its columns.
    word_column: Position | None = None
    clue_column: Annotated[int, Meta(ge=0, le=9999)] | None = None  # 0 for no clues.
    swap: bool = False
    grammar: bool | None = None  # Grammar and other answers are moved out of the words.
    commas: bool | None = None  # A comma in a word comes before another right answer.
    slashes: bool | None = None  # A slash parts two words that have no clue.
    sections: tuple[Position, ...] | None = None


class Row(Struct, gc=False):
    """A row of a sheet, or a line of text, which has no cells until it is split."""

    line: int
    text: str
    cells: list[str] = []
    starts: list[int] = []  # Where each cell begins in `text`.
    marker: str = ""  # The bullet, number or comma in front, which shows that it is in a list.
    ruled: bool = False  # Markdown's rule is under it, so it is a heading.
    in_table: bool = False

    def cell(self, column: int | None) -> str:
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""

    def filled(self) -> list[str]:
        return [text for cell in self.cells if (text := cell.strip())]


class Table(Struct):
    rows: list[Row]
    field_names: list[str] = []  # Headings that are no row of the file.
    width: int = MOST_COLUMNS  # The columns that it is known to have. A clue runs on from the last.


class Remark(Struct):
    phrase: Phrase
    choice: str | None = None  # The field of Choices that overrules it.
    unsure: bool = False


class Skipped(Struct):
    line: int
    text: str
    phrase: Phrase
    entry: Entry | None = None  # For a supposed title or heading: what it is if we guessed wrong.


class Section(Struct):
    title: str  # Empty for the words above the first title.
    count: int = 0


class Preview(Struct):
    headings: list[str] = []
    rows: list[list[str]] = []


class Media(NamedTuple):
    """The files of an Anki note. They are as the deck has them: nothing has checked their kind."""

    picture: bytes | None = None
    sound: bytes | None = None


class Reading(Struct):
    """The reply to a file. Each stage of the reader fills in what it found."""

    words: list[Entry] = []
    lines: list[int] = []  # Where each of the words is.
    skipped: list[Skipped] = []
    remarks: list[Remark] = []
    chosen: Choices = field(default_factory=Choices)  # None where there was nothing to choose.
    language: str | None = None
    sheets: list[str] = []
    sections: list[Section] = []
    table: Preview = field(default_factory=Preview)
    media: list[Media] = []  # If asked for, one for each word. It is never sent as JSON.
    asked: Choices = field(default_factory=Choices)  # Nor is this.

    def remark(self, said: Phrase, choice: str | None = None, *, unsure: bool = False) -> None:
        if (remark := Remark(said, choice, unsure)) not in self.remarks:
            self.remarks.append(remark)

    def doubt(self, said: Phrase, choice: str) -> None:
        """Nothing is doubted that the teacher has chosen."""
        if getattr(self.asked, choice) is None:
            self.remark(said, choice, unsure=True)

    def choose(self, choice: str, guess: _Item) -> _Item:
        """Record and return what was asked for, or else the guess."""
        asked = getattr(self.asked, choice)
        setattr(self.chosen, choice, chosen := guess if asked is None else asked)
        return chosen

    def skip(self, row: Row, why: Phrase, entry: Entry | None = None) -> None:
        self.skipped.append(Skipped(row.line, excerpt(row.text), why, entry))


class UnreadableError(ValueError):
    """Says why a file is no word list, and what to do about it."""

    def __init__(self, why: Phrase, choice: str | None = None) -> None:
        super().__init__(english(why))
        self.phrase = why
        self.choice = choice  # The one that does not fit this file.
        self.reading = Reading()  # As far as it got, so that other choices can be offered.


def within_limit(rows: Iterable[_Item], limit: int = MOST_ROWS) -> list[_Item]:
    """Gather rows, giving up as soon as there are more than any list could have."""
    if len(gathered := list(islice(rows, limit + 1))) <= limit:
        return gathered
    words = f"{LONGEST_LIST:,}"
    why = phrase("The list has more than {limit} words. Split it into parts.", limit=words)
    raise UnreadableError(why)


def is_term(text: str) -> bool:
    """A text of more than three words is more likely a clue."""
    return len(text.split(maxsplit=3)) <= 3


def most(facts: Iterable[object], share: float = 0.5) -> bool:
    """Whether more than this share of the facts are true."""
    truths = [bool(fact) for fact in facts]
    return sum(truths) > share * len(truths)


def excerpt(text: str) -> str:
    """Enough of a line for its author to recognise it."""
    shown = tidy(text[: 4 * _LONGEST_EXCERPT])
    return shown if len(shown) <= _LONGEST_EXCERPT else shown[: _LONGEST_EXCERPT - 1] + "…"
