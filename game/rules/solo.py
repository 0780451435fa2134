"""Hangman on a board of one's own, where a word that was not known comes back."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from game.learning.attempts import Attempt, Result
from game.payloads import Payload, SkipPayload
from game.phrases import Phrase, phrase
from game.rules.context import Context
from game.rules.game import Outcome, SoloGame
from game.rules.hangman import Hangman, HangmanRoundEnd
from game.rules.moves import Move
from game.rules.sides import Mover, Side
from game.words.entries import Entry

FULL_POINTS = 100
POINTS_FOR_A_STRIKE = 10
WORDS_BEFORE_A_RETURN = 3
MOST_TRIES = 3


class SoloRoundEnd(HangmanRoundEnd, kw_only=True, rename={"attempt": "try"}):
    result: Result
    wrong: list[str]
    earned: int
    again: bool
    attempt: int


@dataclass
class Debt:
    """A word that is to come back."""

    tries: int
    lost: int  # the points that its first try did not earn


@dataclass
class SoloHangman(Hangman, SoloGame):
    queue: list[int] = field(default_factory=list)  # places in the deck; the next is first
    current: int = 0
    met: int = 0
    done: int = 0
    debts: dict[int, Debt] = field(default_factory=dict)
    attempts: list[Attempt] = field(default_factory=list)
    key: str = "hangman-solo"

    def dealt(self, order: list[int]) -> Self:
        fresh: dict[str, Any] = {"met": 0, "done": 0, "debts": {}, "attempts": [*self.attempts]}
        return replace(self, queue=order, rounds=len(order), **fresh)

    @property
    def progress(self) -> tuple[int, int]:
        return self.done, self.rounds

    def is_over(self, context: Context) -> bool:
        return not self.queue

    def view(self, context: Context) -> dict[str, Any]:
        debt = self.debts.get(self.current)
        is_return = debt is not None and self.current not in self.queue
        return super().view(context) | {"round": self.met, "returning": is_return}

    def _next_entry(self, context: Context) -> Entry:
        self.current = self.queue.pop(0)
        self.met += self.current not in self.debts
        return context.words.entries()[self.current]

    def _skip(self, mover: Mover, context: Context) -> Outcome:
        mover.record("skips")
        said = phrase("{side} gave the word up", side=mover.side.name)
        return self._end_round([SkipPayload(**mover.signature, phrase=said)], mover, context)

    def _pay(self, move: Move, slots: int, mover: Mover) -> list[Payload]:
        return []  # only a whole word pays

    def _tell_success(self, move: Move, found: int, side: Side) -> Phrase:
        if move.kind == "guess":
            return phrase("{side} guessed the word", side=side.name)
        return phrase("{side} found {letter}", side=side.name, letter=move.text)

    def _fit_to_repeat(self, guess: str, context: Context) -> bool:
        return True  # nobody else sees this board

    def _end_round(self, payloads: list[Payload], mover: Mover, context: Context) -> Outcome:
        (attempt,) = self.puzzle.answers.values()
        attempt.result, attempt.at = self._result(), context.now
        earlier = (each.result for each in self.attempts if each.item == attempt.item)
        if attempt.result != "missed" and all(result == "missed" for result in earlier):
            mover.record("words_solved")
        self.attempts.append(attempt)
        earned, debt = self._earnings(attempt.result)
        again = attempt.result != "knew" and bool(self.puzzle.clue) and debt.tries < MOST_TRIES
        if again:
            self.debts[self.current] = debt
            self.queue.insert(WORDS_BEFORE_A_RETURN, self.current)
        else:
            self.done += 1
        ending = SoloRoundEnd(
            **self._ending_fields() | self._given_up(context),
            result=attempt.result,
            wrong=attempt.wrong,
            earned=earned,
            again=again,
            attempt=debt.tries,
        )
        scored = [mover.side.score(earned)] if earned else []
        return Outcome([*payloads, *scored, ending], ending)

    def _result(self) -> Result:
        if self.puzzle.hidden():
            return "missed"
        return "helped" if self.puzzle.strikes else "knew"

    def _earnings(self, result: Result) -> tuple[int, Debt]:
        if debt := self.debts.pop(self.current, None):
            return debt.lost // 2 if result == "knew" else 0, Debt(debt.tries + 1, debt.lost)
        solved = FULL_POINTS - POINTS_FOR_A_STRIKE * self.puzzle.strikes
        earned = 0 if result == "missed" else solved
        return earned, Debt(1, FULL_POINTS - earned)

    def _given_up(self, context: Context) -> dict[str, Any]:
        if not self.puzzle.hidden() or self.puzzle.strikes >= context.settings["max_strikes"]:
            return {}
        return {"phrase": phrase("The word was {word}", word=self.puzzle.entry.word)}
