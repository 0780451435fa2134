"""`listen`: the word spoken, by its recording or else by the device's own voice."""

from dataclasses import dataclass
from typing import Self

from game.learning.attempts import Verdict
from game.questions.cover import Cover
from game.questions.material import Material
from game.questions.question import Prompt, Question
from game.questions.typing import Typing
from game.words.entries import Entry

LOOKED = "look"  # the help of being shown a word that was to be heard


@dataclass
class Listen(Typing):
    takes = ("guess", "skip", "look")
    fallbacks = ("type", "cover")

    key: str = "listen"

    @classmethod
    def suits(cls, entry: Entry, material: Material) -> bool:
        return bool(entry.audio) or material.may_send_word

    @classmethod
    def pose(cls, entry: Entry, material: Material) -> Self:
        sentence, to_say = material.judge.gapped(entry), None if entry.audio else entry.word
        return cls(entry, Prompt("listen", sentence=sentence, word=to_say, audio=entry.audio))

    def judge(self, text: str, material: Material) -> Verdict:
        return material.judge.verdict(text, self.entry, synonyms=False)

    def play(self, kind: str, text: str, material: Material) -> Question:
        """`look` is for a student who cannot hear it."""
        if kind != "look":
            return super().play(kind, text, material)
        shown = Cover.pose(self.entry, material)
        shown.wrong, shown.strikes, shown.verdict = self.wrong, self.strikes, self.verdict
        shown.prompt.begins, shown.help = self.prompt.begins, LOOKED
        return shown
