"""One round of Hangman: its word, and all that has been tried on it."""

from dataclasses import dataclass, field
from typing import TypedDict

from game.learning.attempts import Attempt
from game.words.entries import Entry
from game.words.letters import Slot, characters

BLANK = "_"


class Syllable(TypedDict):
    size: int
    text: str | None


class Media(TypedDict):
    picture: str | None
    audio: str | None


class PuzzleView(Media):
    blanks: list[str]
    syllables: list[Syllable] | None
    direction: str
    guessed: list[str]
    misses: list[str]
    wrong_words: list[str]
    strikes: int
    clue: str | None


@dataclass
class Puzzle:
    entry: Entry = field(default_factory=lambda: Entry(""))
    clue: str | None = None  # as shown during play
    slots: list[Slot] = field(default_factory=list)
    keys: str = ""
    direction: str = "ltr"
    syllables: list[int] | None = None  # in Korean, how many slots each character has
    guessed: list[str] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)
    tried_words: list[str] = field(default_factory=list)
    shown_words: list[str] = field(default_factory=list)  # those tried that were fit to repeat
    strikes: int = 0
    has_cue: bool = False  # without a clue, a picture or a sound, it tests no knowledge
    # On a board that is shared:
    paid: dict[str, list[int]] = field(default_factory=dict)  # slots that paid each voter
    turns: int = 0  # played so far
    answers: dict[str, Attempt] = field(default_factory=dict)  # of each player who has had a go
    letters_right: dict[str, int] = field(default_factory=dict)  # less those that were wrong

    def hidden(self, key: str | None = None) -> list[int]:
        """The slots still blank: all of them, or those of one key."""
        return [at for at, (_, own) in enumerate(self.slots) if own and key in (None, own)]

    def reveal(self, positions: list[int]) -> None:
        for at in positions:
            self.slots[at] = (self.slots[at][0], None)

    def media(self) -> Media:
        entry = self.entry if self.has_cue else Entry("")
        return {"picture": entry.picture, "audio": entry.audio}

    def view(self) -> PuzzleView:
        return {
            "blanks": [BLANK if key else char for char, key in self.slots],
            "syllables": self._syllables_found(),
            "direction": self.direction,
            "guessed": self.guessed,
            "misses": self.misses,
            "wrong_words": self.shown_words,
            "strikes": self.strikes,
            "clue": self.clue,
            **self.media(),
        }

    def _syllables_found(self) -> list[Syllable] | None:
        if self.syllables is None:
            return None
        found, start = [], 0
        for char, size in zip(characters(self.entry.word), self.syllables, strict=True):
            hidden = any(key for _, key in self.slots[start : start + size])
            found.append(Syllable(size=size, text=None if hidden else char))
            start += size
        return found
