"""The drill that tells nothing. Each word is asked once, and any answer can be changed."""

from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace

from game.learning.attempts import Attempt, Verdict
from game.learning.standing import is_fresh
from game.payloads import Payload, notice
from game.phrases import phrase
from game.questions.dictated import Dictated
from game.questions.material import Material
from game.questions.question import Question
from game.refusals import invalid
from game.rules.context import Context
from game.rules.drills.drill import Drill, DrillView, Payout
from game.rules.game import Opening, Outcome
from game.rules.moves import Move
from game.rules.sides import Mover
from game.words.entries import LONGEST_LIST, Entry

KINDS = ("type", "gap", "choose", "listen")
_FALLBACKS = ("type", "listen", "gap")  # none of which shows the word that is to be typed
_MOST_CLIPPED = 200  # words. No real test has more, and thousands would hold up the server.


def kinds_for(ask: str) -> list[type[Question]]:
    """The best first."""
    wanted = Question.by_key[ask if ask in KINDS else "type"]
    alike = [kind for kind in wanted.fallbacks if kind.startswith(wanted.key)]
    return [wanted, *(Question.by_key[key] for key in (*alike, *_FALLBACKS))]


def kind_for(ask: str, entry: Entry, material: Material) -> type[Question]:
    """A word that nothing else suits can only be dictated."""
    return next((kind for kind in kinds_for(ask) if kind.suits(entry, material)), Dictated)


@dataclass
class Answer:
    """Judged at once, but kept from the student."""

    text: str
    verdict: Verdict
    kind: str
    help: str | None
    at: float


class AnswerSheetView(DrillView):
    answer: str | None
    chosen: str | None  # the same, as a question with choices has it
    may_look: bool
    answered: list[int]
    at_end: bool


@dataclass
class AnswerSheet(Drill):
    """Its `queue` is the student's order, and never changes. Questions are numbered from 1."""

    is_dictated: bool = False
    luck: float = 0  # so that a question has the same choices each time that it is turned to
    number: int = 1
    furthest: int = 1
    is_at_end: bool = False  # they have moved on from the last question
    answers: dict[int, Answer] = field(default_factory=dict)  # by number
    seconds: dict[int, float] = field(default_factory=dict)  # likewise
    seen: dict[str, float] = field(default_factory=dict)  # by item: words that questions showed
    handed_in_at: float | None = None
    key: str = "answer-sheet"

    def next_question(self, context: Context) -> Question:
        return self._pose(self.number, context)

    def pay(self, attempt: Attempt, context: Context) -> Payout:
        return Payout(0, again=False, go=1)

    def is_returning(self) -> bool:
        return self.number < self.furthest

    def is_over(self, context: Context) -> bool:
        return self.handed_in_at is not None

    def start_round(self, context: Context) -> Opening:
        self.asked_at = context.now
        self.turn_to(self.number, context)
        return Opening(phrase("a new question"))

    def note_shown(self, context: Context) -> None:
        """Apart from `shown`, which is what they had seen before the test."""
        self.seen |= dict.fromkeys(self.current.items_shown(), context.now)

    def count_time(self, now: float) -> None:
        spent = self.seconds.get(self.number, 0) + max(0, now - self.asked_at)
        self.seconds[self.number], self.asked_at = round(spent, 1), now

    def turn_to(self, number: int, context: Context) -> Payload:
        self._require_question(number, len(self.queue))
        self.count_time(context.now)
        self.number, self.furthest, self.is_at_end = number, max(number, self.furthest), False
        self.place = self.queue[number - 1]
        self.put(self.next_question(context), context)
        said = phrase("Word {round} of {rounds}", round=number, rounds=len(self.queue))
        return notice("round_start", said)

    def check_move(self, move: Move, context: Context) -> None:
        if move.kind not in ("guess", "skip"):
            raise invalid(move.kind, phrase("This question has no such move."))
        super().check_move(move, context)

    def play(self, move: Move, mover: Mover, context: Context) -> Outcome:
        """In a dictation it is the host who moves on."""
        told = [self.write(self.number, move.text, context)] if move.kind == "guess" else []
        if not self.is_dictated:
            was_last = self.number == len(self.queue)
            told.append(self.turn_to(self.number + (not was_last), context))
            self.is_at_end = was_last
        return Outcome(told)

    def write(self, number: int, text: str, context: Context) -> Payload:
        """In place of any earlier answer to that question. With no text, it is left blank."""
        self._require_question(number, self.furthest)
        question = self.current if number == self.number else self._pose(number, context)
        if text:
            material, item = self.material(context), question.entry.item
            question.check("guess", text, material)
            shown_at = max(self.shown.get(item, 0), self.seen.get(item, 0))
            help = question.help or ("shown" if is_fresh(shown_at, context.now) else None)
            verdict, kind = question.judge(text, material), question.recorded_as
            self.answers[number] = Answer(text, verdict, kind, help, round(context.now, 3))
        else:
            self.answers.pop(number, None)
        return notice("answer_saved", phrase("Answer {number} is saved", number=number))

    def judge_again(self, places: set[int], context: Context) -> None:
        """The words at these places in the deck have been edited. A choice stays as it was made."""
        for number, answer in self.answers.items():
            if self.queue[number - 1] in places and answer.kind != "choose":
                question = self._pose(number, context)
                answer.verdict = question.judge(answer.text, self.material(context))
        if self.place in places:
            self.put(self.next_question(context), context)

    def record(self, deck: list[Entry]) -> list[Attempt]:
        """A blank is a miss once the sheet is in. Numbered by word, so a change replaces it."""
        attempts = []
        for number, place in enumerate(self.queue, 1):
            attempt = Attempt(deck[place].item, "missed", self.handed_in_at or 0, number=number)
            attempt.kind, attempt.seconds = self._kind_of_a_blank(), self.seconds.get(number, 0)
            if answer := self.answers.get(number):
                attempt.at, attempt.kind = answer.at, answer.kind
                attempt.verdict, attempt.help = answer.verdict, answer.help
                if answer.verdict == "right":
                    attempt.result = "helped" if answer.help else "knew"
                else:
                    attempt.wrong = [answer.text]
            if answer or self.handed_in_at is not None:
                attempts.append(attempt)
        return attempts

    def view(self, context: Context) -> AnswerSheetView:
        answer = self.answers.get(self.number)
        return {
            **super().view(context),
            "round": self.number,
            "answer": answer.text if answer else None,
            "chosen": answer.text if answer else None,
            "may_look": False,
            "answered": sorted(self.answers),
            "at_end": self.is_at_end,
        }

    def next_place(self) -> int | None:
        has_next = self.number < len(self.queue) and not self.is_dictated
        return self.queue[self.number] if has_next else None

    def likely_kind(self, entry: Entry, material: Material) -> type[Question]:
        return kind_for(self.ask, entry, material)

    def _pose(self, number: int, context: Context) -> Question:
        deck = context.words.deal(LONGEST_LIST)
        entry = deck[self.queue[number - 1]]
        material = replace(self.material(context), rng=Random(f"{self.luck}/{number}"))
        kind = Dictated if self.is_dictated else kind_for(self.ask, entry, material)
        question = kind.pose(entry, material)
        # A clue stays whole, since without its words it could not be answered.
        if sentence := question.prompt.sentence:
            question.prompt.sentence = material.judge.without(deck[:_MOST_CLIPPED], sentence)
        return question

    def _kind_of_a_blank(self) -> str:
        return "listen" if self.is_dictated else kinds_for(self.ask)[0].key

    def _require_question(self, number: int, last: int) -> None:
        if not 1 <= number <= last:
            why = phrase("It must be a whole number from {low} to {high}.", low=1, high=last)
            raise invalid("number", why)
