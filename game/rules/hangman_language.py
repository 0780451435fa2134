"""How a list's language, and the settings about it, shape a game of Hangman."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from game.phrases import phrase, translatable
from game.refusals import invalid
from game.rules.clues import mask_clue
from game.rules.context import Context
from game.rules.hangman_puzzle import Puzzle
from game.rules.setting import Setting, Settings
from game.words import keyboards, letters
from game.words.answers import articles_of, is_right, right_answers
from game.words.dictionary import Dictionary
from game.words.entries import LONGEST_WORD, SHORTEST_WORD, Entry
from game.words.languages import AUTO, LANGUAGES, is_language_tag, spelling_of, suggest_language

_MOST_CODE_POINTS = 4  # in a letter with its marks
_WORDS_LOOKED_UP = 20
_NOT_A_LETTER = phrase("Choose a single letter.")

LANGUAGE_SETTINGS = (
    Setting(
        "language",
        translatable("Language of the words"),
        "text",
        AUTO,
        options=(
            (AUTO, translatable("Automatic")),
            *sorted(
                ((each.tag, each.name) for each in LANGUAGES.values()), key=lambda pair: pair[1]
            ),
        ),
        allows=lambda text: text == AUTO or is_language_tag(text),
    ),
    Setting(
        "accents",
        translatable("Accents"),
        "select",
        "ignore",
        options=(
            ("ignore", translatable("e also fills é")),
            ("strict", translatable("e and é are different")),
        ),
    ),
    Setting(
        "articles",
        translatable("Articles and “to”"),
        "select",
        "optional",
        options=(
            ("optional", translatable("May be left out")),
            ("required", translatable("Must be typed")),
        ),
        advanced=True,
    ),
)


@dataclass(frozen=True)
class ListLanguage:
    """What a match has learned from its whole list.

    A guessed `tag` gives a voice and articles. Only one that was set gives letters of its own, so
    that a wrong guess never makes a right key a strike.
    """

    tag: str | None = None
    katakana: bool = False

    @classmethod
    def of(cls, words: Sequence[str], context: Context) -> tuple[Self, str]:
        """The language of these words, and their keys."""
        used, tag = keyboards.letters_of(words), context.settings["language"]
        language = cls(
            _guess_tag(words, context.dictionary) if tag == AUTO else tag,
            keyboards.wants_katakana(used),
        )
        return language, keyboards.stock_keys(used, len(words), language.spelling(context.settings))

    def spelling(self, settings: Settings) -> letters.Spelling:
        strict = settings["accents"] == "strict"
        return spelling_of(settings["language"], strict=strict, katakana=self.katakana)

    def puzzle(self, entry: Entry, stock: str, settings: Settings) -> Puzzle:
        spelling = self.spelling(settings)
        by_character = spelling.slots(entry.word)
        slots = [slot for group in by_character for slot in group]
        needed = "".join(key for _, key in slots if key)
        clue = entry.clue if settings["clues"] else None
        return Puzzle(
            entry,
            clue and mask_clue(clue, right_answers(entry, self._articles(settings), bare_too=True)),
            slots,
            keys=keyboards.keyboard(needed, stock, spelling),
            direction="rtl" if letters.is_right_to_left(needed[0]) else "ltr",
            syllables=list(map(len, by_character)) if len(slots) > len(by_character) else None,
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

    def accepts(self, guess: str, entry: Entry, settings: Settings) -> bool:
        optional = settings["articles"] == "optional"
        answers = right_answers(entry, self._articles(settings), bare_too=optional)
        return is_right(guess, answers, self.spelling(settings))

    def _articles(self, settings: Settings) -> re.Pattern[str]:
        return articles_of(settings["language"], self.tag)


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
    if len(text) < SHORTEST_WORD and not letters.is_word_by_itself(text):
        raise invalid("word", phrase("One letter is not a word."))


def _guess_tag(words: Sequence[str], dictionary: Dictionary) -> str | None:
    if tag := suggest_language(words):
        # Unless Turkish is set, i and ı are one key, which its capitals would show as İ alone.
        return None if "ı" in LANGUAGES[tag].alphabet else tag
    sample = words[:: len(words) // _WORDS_LOOKED_UP + 1]
    known = sum(word.lower() in dictionary for word in sample)
    return "en" if known * 2 > len(sample) else None
