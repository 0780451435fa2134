"""What every kind of question has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Self

from msgspec import Struct

from game.learning.attempts import Verdict
from game.phrases import phrase
from game.questions.material import Material
from game.refusals import RefusalError, invalid
from game.words.entries import Entry
from game.words.letters import characters

MOST_WRONG_KEPT = 5


class Prompt(Struct):
    """`state.match.question`: all that the student is given."""

    kind: str
    clue: str | None = None
    sentence: str | None = None
    choices: list[str] | None = None
    word: str | None = None
    picture: str | None = None
    audio: str | None = None
    begins: str | None = None  # the first of the word, as a hint


class StoredQuestion:
    """A question as a part of a record, which is decoded as the kind that its `key` names."""

    by_key: ClassVar[dict[str, type["Question"]]] = {}


@dataclass
class Question(StoredQuestion, ABC):
    """One entry, as it is being asked. A subclass is a dataclass of plain values, with a `key`."""

    takes: ClassVar[tuple[str, ...]] = ("guess", "skip")  # its kinds of move
    fallbacks: ClassVar[tuple[str, ...]] = ()  # for an entry that it does not suit; the best first

    entry: Entry
    prompt: Prompt
    wrong: list[str] = field(default_factory=list)  # the words typed
    strikes: int = 0
    verdict: Verdict | None = None  # on the last answer
    is_over: bool = False
    is_solved: bool = False
    help: str | None = None  # why solving it will not show that they knew the word
    key: str = ""

    def __init_subclass__(cls) -> None:
        if "key" in vars(cls):
            Question.by_key[cls.key] = cls

    @classmethod
    def suits(cls, entry: Entry, material: Material) -> bool:
        return True

    @classmethod
    @abstractmethod
    def pose(cls, entry: Entry, material: Material) -> Self: ...

    @property
    def recorded_as(self) -> str:
        return self.prompt.kind

    def items_shown(self) -> list[str]:
        """The words that it has put in front of the student."""
        return []

    def check(self, kind: str, text: str, material: Material) -> None:
        """Refuse a move that cannot be made. That is free, so it must tell nothing of the word."""
        if kind == "next_round" and kind not in self.takes:
            raise RefusalError("wrong_phase", phrase("This round is not over yet."))
        if kind not in self.takes:
            raise invalid(kind, phrase("This question has no such move."))

    def judge(self, text: str, material: Material) -> Verdict:
        """What a whole answer is worth. It changes nothing."""
        return material.judge.verdict(text, self.entry)

    def play(self, kind: str, text: str, material: Material) -> "Question":
        """Take a move that has been checked. Gives the question as it now is, or its successor."""
        if kind == "guess":
            self.verdict = self.judge(text, material)
            self.take_answer(text, material)
        self.is_over |= kind == "skip"
        return self

    def take_answer(self, text: str, material: Material) -> None:
        self.is_over, self.is_solved = True, self.verdict == "right"
        self.strikes += not self.is_solved

    def give_hint(self, material: Material) -> None:
        word, lead = self.entry.word, material.judge.lead(self.entry)
        letters = characters(word.removeprefix(lead))
        self.prompt.begins = lead + "".join(letters[: max(1, len(letters) // 2)]).rstrip()
        self.help = self.help or "hint"

    def note_wrong(self, text: str) -> None:
        if text not in self.wrong and len(self.wrong) < MOST_WRONG_KEPT:
            self.wrong.append(text)

    def board(self) -> Mapping[str, object]:
        """Its own fields of `state.match`, as a `TypedDict`."""
        return {}


def already_tried() -> RefusalError:
    return RefusalError("already_guessed", phrase("That word has been tried already."))
