"""`cover`: look at the word, cover it, and type it from memory."""

from dataclasses import dataclass
from typing import Self

from game.learning.attempts import Verdict
from game.phrases import phrase
from game.questions.material import Material
from game.questions.question import Prompt, Question
from game.questions.typing import Typing
from game.refusals import RefusalError
from game.words.entries import Entry


@dataclass
class Cover(Typing):
    takes = ("guess", "skip", "next_round")

    key: str = "cover"

    @classmethod
    def suits(cls, entry: Entry, material: Material) -> bool:
        return True

    @classmethod
    def pose(cls, entry: Entry, material: Material) -> Self:
        prompt = Prompt("cover", material.clue(entry), word=entry.word, audio=entry.audio)
        prompt.picture = material.picture(entry)
        return cls(entry, prompt, help="cover")

    def items_shown(self) -> list[str]:
        return [self.entry.item]

    def check(self, kind: str, text: str, material: Material) -> None:
        super().check(kind, text, material)
        if kind == "guess" and self.prompt.word:
            raise RefusalError("wrong_phase", phrase("Cover the word first."))
        if kind == "next_round" and not self.prompt.word:
            raise RefusalError("wrong_phase", phrase("This round is not over yet."))

    def judge(self, text: str, material: Material) -> Verdict:
        return material.judge.verdict(text, self.entry, synonyms=False)

    def play(self, kind: str, text: str, material: Material) -> Question:
        self.prompt.word = None
        return super().play(kind, text, material)
