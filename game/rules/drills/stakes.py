"""The drill in which students back themselves. It has no luck in it, and no last word."""

from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Literal, Self

from game.learning.attempts import Attempt
from game.phrases import phrase
from game.questions import suited
from game.questions.choose import ChooseWord
from game.questions.cover import Cover
from game.questions.hangman import Blanks
from game.questions.material import Material
from game.questions.question import Prompt, Question
from game.questions.typing import Typing
from game.refusals import invalid
from game.rules.context import Context
from game.rules.drills.drill import Drill, DrillView, Payout
from game.rules.drills.returns import WORDS_BEFORE_A_RETURN, points_for
from game.rules.game import Outcome
from game.rules.moves import Move, MoveFields
from game.rules.sides import Mover
from game.words.entries import Entry

STAKES = "stakes"
WORTH = {"choose": 30, "hangman": 80, "type": 150}
WORTH_IF_SHOWN = {"choose": 2, "hangman": 5, "type": 10}  # or copying would be the way to win
SHOWN_SECONDS = 10 * 60  # whoever still has it after this has learned it
REST_SECONDS = 60  # until a word that they typed right is worth all its points again
BONUS_PERCENT = 10  # for each right answer in the run so far
LONGEST_PAID_RUN = 5

_KINDS: dict[str, type[Question]] = {"choose": ChooseWord, "hangman": Blanks, "type": Typing}


class StakeFields(MoveFields):
    kind: Literal["choose", "hangman", "type"]

    def move(self, kind: str) -> Move:
        return Move(kind, self.kind)


@dataclass
class Offer(Question):
    """The clue alone, until the student says how they will answer it."""

    takes = ("stake", "guess", "skip")

    kinds: list[str] = field(default_factory=list)
    key: str = "stake"

    @classmethod
    def pose(cls, entry: Entry, material: Material) -> Self:
        prompt = Prompt("stake", material.clue(entry), picture=material.picture(entry))
        kinds = [name for name, kind in _KINDS.items() if kind.suits(entry, material)]
        return cls(entry, prompt, kinds=kinds)

    def check(self, kind: str, text: str, material: Material) -> None:
        super().check(kind, text, material)
        if kind == "guess":
            Typing.pose(self.entry, material).check(kind, text, material)
        if kind == "stake" and text not in self.kinds:
            raise invalid("kind", phrase("This list has too few words to choose from."))

    def play(self, kind: str, text: str, material: Material) -> Question:
        if kind == "stake":
            return _KINDS[text].pose(self.entry, material)
        return Typing.pose(self.entry, material).play(kind, text, material)


@dataclass
class Record:
    """How one word has gone in this race."""

    goes: int = 0
    misses: int = 0
    shown_at: float = 0  # with its clue
    typed_at: float = 0  # rightly, at the latest such go


class StakesView(DrillView):
    stakes: dict[str, int]
    run: int
    just_shown: bool


@dataclass
class Stakes(Drill):
    moves = MappingProxyType({**Drill.moves, "stake": StakeFields})

    records: dict[int, Record] = field(default_factory=dict)  # by place
    run: int = 0  # of right answers
    key: str = "stakes"

    def next_question(self, context: Context) -> Question:
        entry, material = self.entry(context), self.material(context)
        self.records.setdefault(self.place, Record()).goes += 1
        kind = Offer if material.has_cue(entry) else suited(Typing.key, entry, material)
        return (Blanks if kind is Cover else kind).pose(entry, material)

    def is_returning(self) -> bool:
        return self.records[self.place].goes > 1

    def play(self, move: Move, mover: Mover, context: Context) -> Outcome:
        if move.kind == "look":
            self.records[self.place].shown_at = context.now
        return super().play(move, mover, context)

    def pay(self, attempt: Attempt, context: Context) -> Payout:
        question, record = self.current, self.records[self.place]
        earned = points_for(question, self._worth(question.prompt.kind))
        is_typed = question.is_solved and not question.help
        self.run = self.run + 1 if question.is_solved else 0
        if not is_typed:
            record.shown_at, record.misses = context.now, record.misses + 1
        self.done += is_typed and not record.typed_at
        record.typed_at = context.now if is_typed else record.typed_at
        # Every other time, so that a few hard words cannot keep the rest away.
        comes_soon = not is_typed and record.misses % 2
        self.queue.insert(WORDS_BEFORE_A_RETURN if comes_soon else len(self.queue), self.place)
        return Payout(earned, not is_typed, record.goes)

    def view(self, context: Context) -> StakesView:
        question = self.current
        kinds = question.kinds if isinstance(question, Offer) else [question.prompt.kind]
        stakes = {kind: self._worth(kind) for kind in kinds}
        is_shown = self._is_just_shown() or self._rest() < REST_SECONDS
        return {**super().view(context), "stakes": stakes, "run": self.run, "just_shown": is_shown}

    def _is_just_shown(self) -> bool:
        return self.asked_at - self.records[self.place].shown_at < SHOWN_SECONDS

    def _rest(self) -> int:
        return min(REST_SECONDS, int(self.asked_at - self.records[self.place].typed_at))

    def _worth(self, kind: str) -> int:
        """In step with its rest, so that on a short list neither speed nor waiting pays."""
        least = WORTH_IF_SHOWN.get(kind, WORTH_IF_SHOWN["type"])
        if self._is_just_shown():
            return least
        bonus = BONUS_PERCENT * min(self.run, LONGEST_PAID_RUN)
        whole = WORTH.get(kind, WORTH["type"]) * (100 + bonus) // 100
        return max(least, whole * self._rest() // REST_SECONDS)
