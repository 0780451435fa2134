"""A word with its clue, and the limits on lists of them."""

from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from game.phrases import Phrase, english, phrase
from game.words.letters import has_letter
from game.words.text import tidy

SHORTEST_WORD = 2  # Of a guess, or a word from the dictionary. A list may have "a" and "I".
LONGEST_WORD = 40
LONGEST_CLUE = 300
LONGEST_NOTE = 100
LONGEST_SENTENCE = 300
LONGEST_UNIT = 100
LONGEST_ID = 64
MOST_ALSO = 8
_LONGEST_UNTIDIED = 2000  # Far past every limit, even in decomposed Unicode.
LONGEST_LIST = 5000
# The reader gives no list that is larger than this as JSON, however a client escapes it. It has
# room for the longest list of the longest words and clues, at the six bytes of a `\u0416` each.
LARGEST_LIST_JSON = 10 * 2**20

_LONG_WORD = phrase("The word is longer than {limit} characters.", limit=LONGEST_WORD)
_LONG_ANSWER = phrase("Another answer is longer than {limit} characters.", limit=LONGEST_WORD)
_LONG_CLUE = phrase("The clue is longer than {limit} characters.", limit=LONGEST_CLUE)
_LONG_NOTE = phrase("The note is longer than {limit} characters.", limit=LONGEST_NOTE)
_LONG_SENTENCE = phrase("The sentence is longer than {limit} characters.", limit=LONGEST_SENTENCE)
_LONG_UNIT = phrase("The unit's title is longer than {limit} characters.", limit=LONGEST_UNIT)
_LONG_ID = phrase("An id is longer than {limit} characters.", limit=LONGEST_ID)


class Entry(Struct, frozen=True, omit_defaults=True):
    word: str
    clue: str | None = field(default_factory=lambda: None)  # A factory's value is never omitted.
    note: str | None = None  # Grammar, shown when the round ends.
    also: tuple[str, ...] = ()  # Other right answers.
    sentence: str | None = None  # One that has the word in it.
    unit: str | None = None  # The title of its part of the list.
    picture: str | None = None  # An emoji, or the id of a file on a desk.
    audio: str | None = None  # Likewise an id.
    id: str | None = None  # Only where it is not the spelling.

    @property
    def item(self) -> str:
        """What attempts are kept under: the spelling that the entry had at first.

        So it outlasts a correction, and is the same on every desk. It gives the word away.
        """
        return self.id or self.word


def clause(sentence: Phrase) -> str:
    """A reason in English, as it reads after "On line 3, " or a field's name."""
    text = english(sentence)
    return text[:1].lower() + text[1:].removesuffix(".")


class UnplayableError(ValueError):
    """Says why a word cannot be played, without repeating it."""

    def __init__(self, why: Phrase) -> None:
        super().__init__(clause(why))
        self.phrase = why


def make_entry(
    word: str, clue: str | None = None, note: str | None = None, also: Iterable[str] = ()
) -> Entry:
    return checked(Entry(word, clue, note, tuple(also)))


def checked(entry: Entry) -> Entry:
    """Tidy a word and what goes with it, or raise UnplayableError."""
    word = _playable(entry.word)
    return Entry(
        word,
        _within(entry.clue, LONGEST_CLUE, _LONG_CLUE),
        _within(entry.note, LONGEST_NOTE, _LONG_NOTE),
        _other_answers(word, entry.also) if entry.also else (),
        _within(entry.sentence, LONGEST_SENTENCE, _LONG_SENTENCE),
        _within(entry.unit, LONGEST_UNIT, _LONG_UNIT),
        _within(entry.picture, LONGEST_ID, _LONG_ID),
        _within(entry.audio, LONGEST_ID, _LONG_ID),
        _within(entry.id, LONGEST_ID, _LONG_ID),
    )


def identified(entries: Iterable[Entry]) -> list[Entry]:
    """Give each entry an item of its own. One that repeats a spelling and its clue is left out."""
    distinct: dict[tuple[str, str | None], Entry] = {}
    for entry in entries:
        distinct.setdefault((entry.word, entry.clue), entry)
    owners = {each.item: each for each in reversed(distinct.values())}
    owners |= {each.id: each for each in reversed(distinct.values()) if each.id}
    numbers: dict[str, int] = {}
    items = []
    for entry in distinct.values():
        own = entry
        while owners.setdefault(own.item, entry) is not entry:
            numbers[entry.word] = numbers.get(entry.word, 1) + 1
            own = replace(entry, id=f"{entry.word} ({numbers[entry.word]})")
        items.append(own)
    return items


def _within(text: str | None, limit: int, too_long: Phrase) -> str | None:
    if not text:
        return None
    if len(text) > _LONGEST_UNTIDIED or len(tidied := tidy(text)) > limit:
        raise UnplayableError(too_long)
    return tidied or None


def _playable(text: str) -> str:
    word = _within(text.replace("_", " "), LONGEST_WORD, _LONG_WORD) or ""
    if not has_letter(word):
        raise UnplayableError(phrase("The word has no letter to guess."))
    return word


def _other_answers(word: str, also: Iterable[str]) -> tuple[str, ...]:
    tidied = dict.fromkeys(
        _within(answer.replace("_", " "), LONGEST_WORD, _LONG_ANSWER) for answer in also
    )
    answers = tuple(answer for answer in tidied if answer and answer != word)
    if len(answers) > MOST_ALSO:
        raise UnplayableError(phrase("There are more than {limit} other answers.", limit=MOST_ALSO))
    if not all(map(has_letter, answers)):
        raise UnplayableError(phrase("Another answer has no letter to guess."))
    return answers
