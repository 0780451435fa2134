"""`gap`: the entry's sentence without its word."""

from dataclasses import dataclass
from typing import Self

from game.learning.attempts import Verdict
from game.questions.material import Material
from game.questions.question import Prompt
from game.questions.typing import Typing
from game.words.entries import Entry


@dataclass
class Gap(Typing):
    fallbacks = ("type", "listen", "cover")

    key: str = "gap"

    @classmethod
    def suits(cls, entry: Entry, material: Material) -> bool:
        return material.judge.gapped(entry) is not None

    @classmethod
    def pose(cls, entry: Entry, material: Material) -> Self:
        """With the clue too, since many words fit most sentences."""
        clue, sentence = material.clue(entry), material.judge.gapped(entry)
        return cls(entry, Prompt("gap", clue, sentence, picture=material.picture(entry)))

    def judge(self, text: str, material: Material) -> Verdict:
        return material.judge.gap_verdict(text, self.entry)
