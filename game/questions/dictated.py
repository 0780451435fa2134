"""A word that the host says aloud. The student's device gets neither the word nor its sound."""

from dataclasses import dataclass
from typing import Self

from game.learning.attempts import Verdict
from game.questions.material import Material
from game.questions.question import Prompt
from game.questions.typing import Typing
from game.words.entries import Entry


@dataclass
class Dictated(Typing):
    key: str = "dictated"

    @classmethod
    def suits(cls, entry: Entry, material: Material) -> bool:
        return True

    @classmethod
    def pose(cls, entry: Entry, material: Material) -> Self:
        """Its sentence is only heard: in writing it could spell out other words of the test."""
        return cls(entry, Prompt("type", material.clue(entry)))

    @property
    def recorded_as(self) -> str:
        return "listen"

    def judge(self, text: str, material: Material) -> Verdict:
        return material.judge.verdict(text, self.entry, synonyms=False)
