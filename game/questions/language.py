"""What a list's language, and the settings about it, make of its words: their keys and judge."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from game.phrases import phrase
from game.questions.puzzle import Puzzle
from game.refusals import invalid
from game.words import keyboards, letters
from game.words.dictionary import Dictionary
from game.words.entries import LONGEST_WORD, Entry
from game.words.judge import Judge
from game.words.languages import AUTO, LANGUAGES, spelling_of, suggest_language

Settings = Mapping[str, Any]

_MOST_CODE_POINTS = 4  # in a letter with its marks
_WORDS_LOOKED_UP = 20
_NOT_A_LETTER = phrase("Choose a single letter.")


@dataclass(frozen=True)
class ListLanguage:
    """What a match has learned from its whole list.

    A guessed `tag` gives a voice and articles. Only one that was set gives letters of its own, so
    that a wrong guess never makes a right key a strike.
    """

    tag: str | None = None
    katakana: bool = False

    @classmethod
    def of(cls, words: Sequence[str], settings: Settings, english: Dictionary) -> tuple[Self, str]:
        """The language of these words, and their keys."""
        used, tag = keyboards.letters_of(words), settings["language"]
        language = cls(
            _guess_tag(words, english) if tag == AUTO else tag, keyboards.wants_katakana(used)
        )
        return language, keyboards.stock_keys(used, len(words), language.spelling(settings))

    def spelling(self, settings: Settings) -> letters.Spelling:
        strict = settings["accents"] == "strict"
        return spelling_of(settings["language"], strict=strict, katakana=self.katakana)

    def judge(self, entries: Sequence[Entry], settings: Settings) -> Judge:
        rules = settings["language"], settings["accents"], settings["articles"]
        return Judge(entries, *rules, guessed=self.tag)

    def puzzle(self, entry: Entry, clue: str | None, stock: str, settings: Settings) -> Puzzle:
        spelling = self.spelling(settings)
        by_character = spelling.slots(entry.word)
        slots = [slot for group in by_character for slot in group]
        needed = "".join(key for _, key in slots if key)
        return Puzzle(
            entry,
            clue,
            slots,
            keys=keyboards.keyboard(needed, stock, spelling),
            direction=direction_of(needed),
            syllables=list(map(len, by_character)) if len(slots) > len(by_character) else None,
            has_cue=settings["clues"] and bool(clue or entry.picture or entry.audio),
        )

    def key_for(self, text: str, keys: str, settings: Settings) -> str:
        """The key for a typed letter, unless it is a whole syllable or of none of these scripts."""
        [letter] = letters.characters(text)
        if len(letters.parts_of(letter)) > 1:
            raise invalid("letter", _NOT_A_LETTER)
        key = self.spelling(settings).key(letter)
        if keyboards.is_foreign(key, keys):
            said = phrase("{letter} is from another alphabet. Check your keyboard.", letter=text)
            raise invalid("letter", said)
        return key


def direction_of(word: str) -> str:
    first = next(filter(letters.is_letter, letters.outside_brackets(word)))
    return "rtl" if letters.is_right_to_left(first) else "ltr"


def check_letter(text: str) -> None:
    typed = letters.characters(text)
    if len(typed) != 1 or len(text) > _MOST_CODE_POINTS or not letters.is_letter(typed[0]):
        raise invalid("letter", _NOT_A_LETTER)


def check_guess(text: str) -> None:
    """Refuse what could be no word of any list."""
    if len(text) > LONGEST_WORD or not letters.has_letter(text):
        said = phrase(
            "A guess must have a letter, and at most {most} characters.", most=LONGEST_WORD
        )
        raise invalid("word", said)


def check_whole_word(text: str, puzzle: Puzzle) -> None:
    """Beside blanks, one letter was meant as a letter, unless the word could be "a" or "I"."""
    is_one_blank = len(puzzle.entry.word) == 1 and not letters.is_word_by_itself(puzzle.entry.word)
    if len(text) == 1 and not is_one_blank and not letters.is_word_by_itself(text):
        raise invalid("word", phrase("One letter is not a word."))


def _guess_tag(words: Sequence[str], dictionary: Dictionary) -> str | None:
    if tag := suggest_language(words):
        # Unless Turkish is set, i and ı are one key, which its capitals would show as İ alone.
        return None if "ı" in LANGUAGES[tag].alphabet else tag
    sample = words[:: len(words) // _WORDS_LOOKED_UP + 1]
    known = sum(word.lower() in dictionary for word in sample)
    return "en" if known * 2 > len(sample) else None
