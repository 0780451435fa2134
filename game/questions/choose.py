"""`choose`: the word and four meanings, or a clue and four words."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import ClassVar, Self, TypedDict

from game.learning.attempts import Verdict
from game.phrases import phrase
from game.questions.material import Material
from game.questions.question import Prompt, Question
from game.refusals import invalid
from game.words.entries import Entry

CHOICES = 4
_MOST_TRIED = 40  # of the list's other entries, in looking for three that are plainly wrong

Label = Callable[[Entry], str | None]


class ChoiceView(TypedDict):
    chosen: str | None
    right_choice: str | None


@dataclass
class ChooseWord(Question):
    """The clue or the picture, and four words."""

    fallbacks: ClassVar[tuple[str, ...]] = ("type", "listen", "cover")

    answer: str = ""
    among: list[str] = field(default_factory=list)  # the items whose words are on show
    chosen: str | None = None
    key: str = "choose-word"

    @classmethod
    def suits(cls, entry: Entry, material: Material) -> bool:
        return material.has_cue(entry) and _has_enough(entry, _word, material)

    @classmethod
    def pose(cls, entry: Entry, material: Material) -> Self:
        offered = _offer(entry, _word, material)
        prompt = Prompt("choose", material.clue(entry), choices=[*offered])
        prompt.picture, among = material.picture(entry), [each.item for each in offered.values()]
        return cls(entry, prompt, help="choices", answer=entry.word, among=among)

    def items_shown(self) -> list[str]:
        return self.among

    def check(self, kind: str, text: str, material: Material) -> None:
        super().check(kind, text, material)
        if kind == "guess" and text.casefold() not in map(str.casefold, self.prompt.choices or ()):
            raise invalid("word", phrase("That is not one of the choices."))

    def judge(self, text: str, material: Material) -> Verdict:
        return "right" if text.casefold() == self.answer.casefold() else "wrong"

    def take_answer(self, text: str, material: Material) -> None:
        super().take_answer(text, material)
        self.chosen = text

    def board(self) -> ChoiceView:
        return {"chosen": self.chosen, "right_choice": self.answer if self.is_over else None}


@dataclass
class Choose(ChooseWord):
    """The word, and four meanings. It shows no other word, so those can still be known."""

    fallbacks = ("choose-word", *ChooseWord.fallbacks)

    key: str = "choose"

    @classmethod
    def suits(cls, entry: Entry, material: Material) -> bool:
        return bool(material.clue(entry)) and _has_enough(entry, material.clue, material)

    @classmethod
    def pose(cls, entry: Entry, material: Material) -> Self:
        choices = [*_offer(entry, material.clue, material)]
        prompt = Prompt("choose", choices=choices, word=entry.word, audio=entry.audio)
        answer = material.clue(entry) or ""
        return cls(entry, prompt, help="choices", answer=answer, among=[entry.item])


def _word(entry: Entry) -> str:
    return entry.word


def _has_enough(entry: Entry, label: Label, material: Material) -> bool:
    return len(_draw(entry, label, material, Random(entry.item))) == CHOICES


def _offer(entry: Entry, label: Label, material: Material) -> dict[str, Entry]:
    """By what each choice reads, in the order in which they are shown."""
    drawn = _draw(entry, label, material, material.rng)
    if len(drawn) < CHOICES:  # an unlucky draw from a list with many synonyms
        drawn = _draw(entry, label, material, Random(entry.item))
    return dict(material.rng.sample([*drawn.items()], len(drawn)))


def _draw(entry: Entry, label: Label, material: Material, rng: Random) -> dict[str, Entry]:
    """The entry, and others of which no two could be taken for each other."""
    judge, drawn = material.judge, {label(entry) or "": entry}
    for other in rng.sample(judge.entries, min(_MOST_TRIED, len(judge.entries))):
        text = label(other)
        is_new = text and text.casefold() not in map(str.casefold, drawn)
        if text and is_new and not judge.also_right(other, entry):
            drawn[text] = other
        if len(drawn) == CHOICES:
            break
    return drawn
