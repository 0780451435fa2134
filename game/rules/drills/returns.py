"""The plain drill: each word once, and again a little later if it was not solved cleanly."""

from dataclasses import dataclass, field

from game.learning.attempts import PUZZLE, Attempt
from game.questions import suited
from game.questions.listen import LOOKED
from game.questions.question import Question
from game.rules.context import Context
from game.rules.drills.drill import Drill, Payout

MIXED = "mixed"
FULL_POINTS = 100
POINTS_IF_LOOKED_AT = 30  # less than a word that was missed and then heard
POINTS_FOR_A_STRIKE = 10
WORDS_BEFORE_A_RETURN = 3
MOST_TRIES = 3


@dataclass
class Debt:
    """A word that is to come back."""

    tries: int
    lost: int  # the points that its first try did not earn


@dataclass
class Returns(Drill):
    debts: dict[int, Debt] = field(default_factory=dict)  # by place
    key: str = "returns"

    def next_question(self, context: Context) -> Question:
        entry, material, ask = self.entry(context), self.material(context), self.ask
        if ask == MIXED:
            is_ready = self.standing.get(self.place, "missed") != "missed"
            ask = "type" if is_ready and self.place not in self.debts else "choose"
        return suited(ask, entry, material).pose(entry, material)

    def is_returning(self) -> bool:
        return self.place in self.debts and self.place not in self.queue

    def pay(self, attempt: Attempt, context: Context) -> Payout:
        question, worth = self.current, worth_of(self.current)
        is_clean = question.is_solved and not question.strikes
        if debt := self.debts.pop(self.place, None):
            earned = debt.lost * worth // (2 * FULL_POINTS) * is_clean
            debt = Debt(debt.tries + 1, debt.lost)
        else:
            earned = points_for(question, worth)
            debt = Debt(1, worth - earned if question.is_solved else FULL_POINTS)
        again = not is_clean and attempt.kind != PUZZLE and debt.tries < MOST_TRIES
        if again:
            self.debts[self.place] = debt
            self.queue.insert(WORDS_BEFORE_A_RETURN, self.place)
        self.done += not again
        return Payout(earned, again, debt.tries)


def worth_of(question: Question) -> int:
    return POINTS_IF_LOOKED_AT if question.help == LOOKED else FULL_POINTS


def points_for(question: Question, worth: int) -> int:
    """Each strike takes a tenth."""
    share = FULL_POINTS - POINTS_FOR_A_STRIKE * question.strikes
    return worth * share // FULL_POINTS if question.is_solved else 0
