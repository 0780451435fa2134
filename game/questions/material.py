"""What a question may draw on besides its own entry."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from msgspec import Struct

from game.questions.language import ListLanguage, Settings, direction_of
from game.words import keyboards
from game.words.dictionary import Dictionary
from game.words.entries import Entry
from game.words.judge import Judge
from game.words.lexicon import Lexicon

FEWEST_ACCENTS = 5  # or a key would tell which one a word has
_MOST_REMEMBERED = 16
_COMMONEST = "éèàçáíóúñüöäêôâãõ"


@dataclass(frozen=True)
class ListKeys:
    """Worked out once, from a whole list."""

    language: ListLanguage
    letters: str  # to play: one may fill é as well as e
    accents: str = ""  # to type with: the list's other letters
    direction: str = "ltr"
    has_media: bool = False

    @classmethod
    def of(cls, entries: Sequence[Entry], settings: Settings, english: Dictionary) -> Self:
        known = Lexicon.of(entries).worked_out
        key = "keys", settings["language"], settings["accents"]
        if key not in known:
            if len(known) >= _MOST_REMEMBERED:  # a host may name any language
                known.clear()
            known[key] = cls._work_out(entries, settings, english)
        keys: Self = known[key]
        return keys

    @classmethod
    def _work_out(cls, entries: Sequence[Entry], settings: Settings, english: Dictionary) -> Self:
        words = [entry.word for entry in entries]
        language, letters = ListLanguage.of(words, settings, english)
        strict = language.spelling({**settings, "accents": "strict"})
        used = keyboards.letters_of(words)
        spare = [
            key for key in keyboards.stock_keys(used, len(words), strict) if key not in letters
        ]
        needed = [key for key in spare if key in strict.keys(used)]
        decoys = [key for key in _COMMONEST if key in spare and key not in needed] if needed else []
        accents = "".join(sorted(needed + decoys[: max(0, FEWEST_ACCENTS - len(needed))]))
        has_media = any(entry.picture or entry.audio for entry in entries)
        return cls(language, letters, accents, direction_of(words[0]), has_media)


class Material(Struct):
    judge: Judge  # which has the whole list
    keys: ListKeys
    settings: Settings
    rng: Random
    may_send_word: bool  # for the device's own voice to say; a cheat could read it
    gives_help: bool = False  # after a wrong answer, to one whose instructor has asked for that

    @property
    def shows_clues(self) -> bool:
        return bool(self.settings["clues"])

    def clue(self, entry: Entry) -> str | None:
        return self.judge.masked_clue(entry) if self.shows_clues else None

    def picture(self, entry: Entry) -> str | None:
        return entry.picture if self.shows_clues else None

    def has_cue(self, entry: Entry) -> bool:
        return self.shows_clues and bool(entry.clue or entry.picture)
