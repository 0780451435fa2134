"""A word with its clue, and the limits on lists of them."""

from collections.abc import Iterable

from msgspec import Struct, field

from game.phrases import Phrase, english, phrase
from game.words.letters import characters, has_letter, is_word_by_itself
from game.words.text import tidy

SHORTEST_WORD = 2
LONGEST_WORD = 40
LONGEST_CLUE = 300
LONGEST_NOTE = 100
MOST_ALSO = 8
LONGEST_LIST = 5000
# The reader gives no list that is larger than this as JSON, however a client escapes it. It has
# room for the longest list of the longest words and clues, at the six bytes of a `\u0416` each.
LARGEST_LIST_JSON = 10 * 2**20


class Entry(Struct, frozen=True, omit_defaults=True):
    word: str
    clue: str | None = field(default_factory=lambda: None)  # A factory's value is never omitted.
    note: str | None = None  # Grammar, shown when the round ends.
    also: tuple[str, ...] = ()  # Other right answers.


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
    """Tidy a word and what goes with it, or raise UnplayableError."""
    word = _playable(word)
    clue = tidy(clue or "") or None
    note = tidy(note or "") or None
    if clue and len(clue) > LONGEST_CLUE:
        raise UnplayableError(
            phrase("The clue is longer than {limit} characters.", limit=LONGEST_CLUE)
        )
    if note and len(note) > LONGEST_NOTE:
        raise UnplayableError(
            phrase("The note is longer than {limit} characters.", limit=LONGEST_NOTE)
        )
    return Entry(word, clue, note, _other_answers(word, also))


def _playable(text: str) -> str:
    word = tidy(text.replace("_", " "))
    if len(word) > LONGEST_WORD:
        raise UnplayableError(
            phrase("The word is longer than {limit} characters.", limit=LONGEST_WORD)
        )
    if not has_letter(word):
        raise UnplayableError(phrase("The word has no letter to guess."))
    if len(characters(word)) < SHORTEST_WORD and not is_word_by_itself(word):
        raise UnplayableError(
            phrase("The word is shorter than {limit} characters.", limit=SHORTEST_WORD)
        )
    return word


def _other_answers(word: str, also: Iterable[str]) -> tuple[str, ...]:
    tidied = dict.fromkeys(tidy(answer.replace("_", " ")) for answer in also)
    answers = tuple(answer for answer in tidied if answer and answer != word)
    if len(answers) > MOST_ALSO:
        raise UnplayableError(phrase("There are more than {limit} other answers.", limit=MOST_ALSO))
    if any(len(answer) > LONGEST_WORD for answer in answers):
        raise UnplayableError(
            phrase("Another answer is longer than {limit} characters.", limit=LONGEST_WORD)
        )
    if not all(map(has_letter, answers)):
        raise UnplayableError(phrase("Another answer has no letter to guess."))
    return answers
