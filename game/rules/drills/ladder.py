"""The drill that teaches: a word climbs from a card, through an easier question, to a hard one."""

from dataclasses import dataclass, field
from enum import IntEnum

from game.learning.attempts import Attempt
from game.questions import suited
from game.questions.choose import ChooseWord
from game.questions.cover import Cover
from game.questions.gap import Gap
from game.questions.question import Question
from game.questions.study import Study
from game.rules.context import Context
from game.rules.drills.drill import Drill, Payout
from game.rules.drills.returns import MOST_TRIES, points_for, worth_of
from game.rules.game import Outcome
from game.rules.moves import Move
from game.rules.sides import Mover

WORDS_IN_BETWEEN = 2  # few enough that the last step is still in mind


class Rung(IntEnum):
    STUDY = 0
    EASIER = 1
    UNAIDED = 2


_STARTS_ON = {None: Rung.STUDY, "missed": Rung.EASIER, "helped": Rung.UNAIDED, "knew": Rung.UNAIDED}


@dataclass
class Climb:
    rung: Rung
    steps: int = 0  # the cards and questions that it has had
    misses: int = 0


@dataclass
class Ladder(Drill):
    climbs: dict[int, Climb] = field(default_factory=dict)  # by place
    key: str = "ladder"

    def next_question(self, context: Context) -> Question:
        entry, material = self.entry(context), self.material(context)
        climb = self.climbs.setdefault(self.place, Climb(_STARTS_ON[self.standing.get(self.place)]))
        climb.steps += 1
        kind: type[Question] = Study
        if climb.rung == Rung.EASIER:
            kind = suited("choose", entry, material)
            kind = kind if issubclass(kind, ChooseWord) else Cover
        elif climb.rung == Rung.UNAIDED:
            # A known word is met in its sentence too, as long as a clue says which word is meant.
            is_known = self.standing.get(self.place) == "knew" and material.has_cue(entry)
            kind = suited(Gap.key if is_known else "type", entry, material)
        return kind.pose(entry, material)

    def is_returning(self) -> bool:
        return self.climbs[self.place].steps > 1

    def play(self, move: Move, mover: Mover, context: Context) -> Outcome:
        """A card is no round: there is nothing to record, and nothing to wait for after it."""
        if not isinstance(self.question, Study):
            return super().play(move, mover, context)
        self.note_shown(context)
        self.climbs[self.place].rung = Rung.UNAIDED if move.kind == "skip" else Rung.EASIER
        self.queue.insert(WORDS_IN_BETWEEN, self.place)
        self.start_round(context)
        return Outcome([])

    def pay(self, attempt: Attempt, context: Context) -> Payout:
        question, climb = self.current, self.climbs[self.place]
        is_at_top = climb.rung == Rung.UNAIDED
        if question.is_solved:
            again, climb.rung = not is_at_top, Rung.UNAIDED
        else:
            climb.misses += 1
            again, climb.rung = climb.misses < MOST_TRIES, Rung(climb.rung - 1)
        if again:
            self.queue.insert(WORDS_IN_BETWEEN, self.place)
        self.done += not again
        return Payout(points_for(question, worth_of(question)) * is_at_top, again, climb.misses + 1)
