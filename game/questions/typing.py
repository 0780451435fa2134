"""`type`: the clue or the picture, and no blanks. The other typed kinds extend it."""

from dataclasses import dataclass
from typing import ClassVar, Self

from game.questions.language import check_guess
from game.questions.material import Material
from game.questions.question import Prompt, Question, already_tried
from game.words.entries import Entry


@dataclass
class Typing(Question):
    fallbacks: ClassVar[tuple[str, ...]] = ("listen", "cover")

    key: str = "type"

    @classmethod
    def suits(cls, entry: Entry, material: Material) -> bool:
        return material.has_cue(entry)

    @classmethod
    def pose(cls, entry: Entry, material: Material) -> Self:
        return cls(entry, Prompt("type", material.clue(entry), picture=material.picture(entry)))

    def check(self, kind: str, text: str, material: Material) -> None:
        super().check(kind, text, material)
        if kind == "guess":
            check_guess(text)
            compared = material.judge.compared
            if self.wrong and compared(text) in map(compared, self.wrong):
                raise already_tried()

    def take_answer(self, text: str, material: Material) -> None:
        """The first slip gets one more go. With more help, so does any first wrong answer."""
        super().take_answer(text, material)
        if self.is_solved:
            return
        self.note_wrong(text)
        if self.strikes == 1 and material.gives_help:
            self.give_hint(material)
            self.is_over = False
        elif self.strikes == 1 and self.verdict == "nearly":
            self.is_over, self.help = False, self.help or "slip"
