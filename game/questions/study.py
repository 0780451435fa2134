"""`study`: a card with all that there is to know of a word. It asks nothing."""

from dataclasses import dataclass
from typing import Self, TypedDict

from game.questions.material import Material
from game.questions.question import Prompt, Question
from game.words.entries import Entry


class CardView(TypedDict):
    note: str | None


@dataclass
class Study(Question):
    takes = ("next_round", "skip")  # the second is "I know this one"

    key: str = "study"

    @classmethod
    def pose(cls, entry: Entry, material: Material) -> Self:
        whole = entry.clue, entry.sentence, None, entry.word, entry.picture, entry.audio
        return cls(entry, Prompt("study", *whole))

    def items_shown(self) -> list[str]:
        return [self.entry.item]

    def board(self) -> CardView:
        return {"note": self.entry.note}
