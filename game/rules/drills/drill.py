"""What every drill does: put questions, pass moves to them, and write down what came of each."""

from abc import abstractmethod
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple, Self, TypedDict

from game.learning.attempts import Attempt, Result, Verdict
from game.learning.standing import is_fresh
from game.payloads import (
    GuessPayload,
    LetterPayload,
    Payload,
    SkipPayload,
    StrikePayload,
    with_fields,
)
from game.phrases import counted, phrase
from game.questions import suited
from game.questions.hangman import Blanks
from game.questions.language import check_letter
from game.questions.listen import Listen
from game.questions.material import ListKeys, Material
from game.questions.question import Prompt, Question, StoredQuestion
from game.rules.context import Context
from game.rules.game import Game, Opening, Outcome
from game.rules.hangman import Hangman, HangmanRoundEnd, media_of, revealed
from game.rules.moves import Move, MoveFields
from game.rules.setting import Settings
from game.rules.sides import Mover
from game.words.entries import LONGEST_LIST, Entry


class AnswerPayload(GuessPayload, kw_only=True):
    verdict: Verdict | None

    def reply(self) -> dict[str, Any]:
        return {"verdict": self.verdict}


class QuestionEnd(HangmanRoundEnd, kw_only=True, rename={"go": "try"}):
    result: Result
    verdict: Verdict | None
    help: str | None
    wrong: list[str]
    closest: str | None  # the right answer that the last wrong one is most like
    earned: int
    again: bool
    go: int


class Payout(NamedTuple):
    earned: int
    again: bool  # the word will come back
    go: int  # at this word, counted from 1


class DrillView(TypedDict):
    """With the fields of its question's `board`, which may replace the last four."""

    round: int
    rounds: int
    done: int
    returning: bool
    question: Prompt
    ahead: list[str]
    language: str | None
    direction: str
    alphabet: str
    accents: str
    clue: str | None
    strikes: int
    wrong_words: list[str]
    blanks: None
    syllables: None
    guessed: list[str]
    misses: list[str]


@dataclass
class Drill(Game):
    """A place is a position in the match's deck."""

    title = Hangman.title
    moves = MappingProxyType({**Hangman.moves, "look": MoveFields})
    stats = Hangman.stats
    has_scoreboard = False

    keys: ListKeys
    ask: str
    may_send_word: bool = False
    gives_help: bool = False
    queue: list[int] = field(default_factory=list)  # places; the next is first
    size: int = 0  # how many different words it has
    met: int = 0
    right: int = 0  # answers
    done: int = 0  # the words that will not come back
    standing: dict[int, Result] = field(default_factory=dict)  # by place, as it began
    question: StoredQuestion | None = None
    place: int = 0
    asked_at: float = 0
    attempts: list[Attempt] = field(default_factory=list)  # oldest first, with earlier sets'
    shown: dict[str, float] = field(default_factory=dict)  # as in a `History`
    answered_for: dict[str, str] = field(default_factory=dict)  # by item typed: the first asked

    @classmethod
    def begin(cls, context: Context) -> Self:
        """With no words yet."""
        keys = ListKeys.of(context.words.entries(), context.settings, context.dictionary)
        return cls(keys, context.settings["ask"])

    @abstractmethod
    def next_question(self, context: Context) -> Question:
        """For the word at `place`, which has just left the queue."""

    @abstractmethod
    def pay(self, attempt: Attempt, context: Context) -> Payout:
        """Settle for a question that is over, and put its word back in the queue if need be."""

    @abstractmethod
    def is_returning(self) -> bool:
        """Whether the word has been asked before."""

    @classmethod
    def read_move(cls, move: Move, settings: Settings) -> Move:
        if move.kind == "letter":
            check_letter(move.text)
        return move

    @property
    def current(self) -> Question:
        assert isinstance(self.question, Question), "a round has been started"
        return self.question

    def entry(self, context: Context) -> Entry:
        return context.words.deal(LONGEST_LIST)[self.place]

    def material(self, context: Context) -> Material:
        judge = self.keys.language.judge(context.words.entries(), context.settings)
        return Material(
            judge, self.keys, context.settings, context.rng, self.may_send_word, self.gives_help
        )

    def start_round(self, context: Context) -> Opening:
        if self.question and self.current.is_over:
            self._note_answer_shown(context)  # it has been on their screen until now
        self.place, self.asked_at = self.queue.pop(0), context.now
        self.put(self.next_question(context), context)
        self.met += not self.is_returning()
        if isinstance(self.question, Blanks):
            hidden = len(self.question.puzzle.hidden())
            return Opening(counted("{count} letter to find", "{count} letters to find", hidden))
        return Opening(phrase("a new question"))

    def put(self, question: Question, context: Context) -> None:
        self.question = question
        self.note_shown(context)

    def note_shown(self, context: Context) -> None:
        self.shown |= dict.fromkeys(self.current.items_shown(), context.now)

    def fit_move(self, move: Move, context: Context) -> Move:
        if move.kind == "letter" and isinstance(self.question, Blanks):
            return Move("letter", self.question.key_for(move.text, self.material(context)))
        return move

    def check_move(self, move: Move, context: Context) -> None:
        self.current.check(move.kind, move.text, self.material(context))

    def play(self, move: Move, mover: Mover, context: Context) -> Outcome:
        material, strikes = self.material(context), self.current.strikes
        self.note_shown(context)  # they have been looking at it until now
        self.put(self.current.play(move.kind, move.text, material), context)
        if move.kind == "guess" and self.current.is_solved:
            self._note_synonym_shown(move.text, material)
        payloads = self._tell(move, mover, is_struck=self.current.strikes > strikes)
        if self.current.strikes > strikes:
            payloads.append(self._strike(mover))
        return (
            self._end(payloads, mover, material, context)
            if self.current.is_over
            else Outcome(payloads)
        )

    def is_over(self, context: Context) -> bool:
        return not self.queue

    def language_tag(self) -> str | None:
        return self.keys.language.tag

    def view(self, context: Context) -> DrillView:
        question = self.current
        shown: DrillView = {
            "round": self.met,
            "rounds": self.size,
            "done": self.done,
            "returning": self.is_returning(),
            "question": question.prompt,
            "ahead": self.files_ahead(context),
            "language": self.keys.language.tag,
            "direction": self.keys.direction,
            "alphabet": self.keys.letters,
            "accents": self.keys.accents,
            "clue": question.prompt.clue,
            "strikes": question.strikes,
            "wrong_words": question.wrong,
            "blanks": None,
            "syllables": None,
            "guessed": [],
            "misses": [],
        }
        return with_fields(shown, question.board())

    def next_place(self) -> int | None:
        return self.queue[0] if self.queue else None

    def likely_kind(self, entry: Entry, material: Material) -> type[Question]:
        """The drills that mix kinds may have any word typed."""
        return suited(self.ask if self.ask in Question.by_key else "type", entry, material)

    def files_ahead(self, context: Context) -> list[str]:
        """Only what the next question will show or play, since a recording says the answer."""
        if not self.keys.has_media or (place := self.next_place()) is None:
            return []
        entry, material = context.words.deal(LONGEST_LIST)[place], self.material(context)
        kind = self.likely_kind(entry, material) if entry.audio else None
        is_heard = kind is Listen or (kind is Blanks and material.shows_clues)
        picture, audio = material.picture(entry), entry.audio if is_heard else None
        return media_of([Entry(entry.word, picture=picture, audio=audio)])

    def _tell(self, move: Move, mover: Mover, *, is_struck: bool) -> list[Payload]:
        question, who, side = self.current, mover.signature, mover.side.name
        if move.kind == "skip":
            mover.record("skips")
            return [SkipPayload(**who, phrase=phrase("{side} gave the word up", side=side))]
        if move.kind == "guess":
            said = phrase("{side} guessed the word", side=side)
            if is_struck:
                said = phrase("{side} guessed {word} and it was wrong", side=side, word=move.text)
            word = move.text if is_struck else question.entry.word
            verdict, correct = question.verdict, not is_struck
            return [AnswerPayload(**who, word=word, correct=correct, verdict=verdict, phrase=said)]
        if move.kind != "letter" or not isinstance(question, Blanks):
            return []
        letter = move.text
        said = phrase("{side} guessed {letter}, which isn't in the word", side=side, letter=letter)
        if not is_struck:
            mover.record("letters_found", question.found)
            said = phrase("{side} found {letter}", side=side, letter=letter)
        return [LetterPayload(**who, letter=letter, correct=not is_struck, phrase=said)]

    def _strike(self, mover: Mover) -> Payload:
        mover.record("strikes")
        strikes = self.current.strikes
        said = phrase("Strike {strikes}", strikes=strikes)
        return StrikePayload(client_id=mover.side.client_id, strikes=strikes, phrase=said)

    def _end(
        self, payloads: list[Payload], mover: Mover, material: Material, context: Context
    ) -> Outcome:
        question, attempt = self.current, self._attempt(context.now)
        entry, wrong = question.entry, question.wrong
        earlier = (each.result for each in self.attempts if each.item == attempt.item)
        if question.is_solved and all(result == "missed" for result in earlier):
            mover.record("words_solved")
        self.attempts.append(attempt)
        self.right += question.is_solved
        payout = self.pay(attempt, context)
        self._note_answer_shown(context)
        said = phrase("The word was {word}", word=entry.word)
        if question.is_solved:
            said = phrase("Solved! The word was {word}", word=entry.word)
        ending = QuestionEnd(
            **revealed(entry),
            **payout._asdict(),
            solved=question.is_solved,
            result=attempt.result,
            verdict=attempt.verdict,
            help=attempt.help,
            wrong=wrong,
            closest=material.judge.closest(wrong[-1], entry) if wrong else None,
            phrase=said,
        )
        scored = [mover.side.score(payout.earned)] if payout.earned else []
        return Outcome([*payloads, *scored, ending], ending)

    def _note_answer_shown(self, context: Context) -> None:
        if not self.current.is_solved or self.current.help:
            self.shown[self.current.entry.item] = context.now

    def _note_synonym_shown(self, typed: str, material: Material) -> None:
        """Another word of the list may answer this clue, and is no less a copy for that.

        Nor does one word, typed again and again, show that they know all its synonyms.
        """
        question, item = self.current, self.current.entry.item
        synonyms = material.judge.synonyms_typed(typed, question.entry)
        if not synonyms:
            self.answered_for.setdefault(item, item)
        for synonym in synonyms:
            if self.answered_for.setdefault(synonym.item, item) != item:
                question.help = question.help or "repeat"
            if self.shown.get(synonym.item, 0) > self.shown.get(item, 0):
                self.shown[item] = self.shown[synonym.item]

    def _attempt(self, now: float) -> Attempt:
        question, item = self.current, self.current.entry.item
        attempt = Attempt(item, "missed", round(now, 3), question.wrong, question.recorded_as)
        attempt.verdict, attempt.help = question.verdict, question.help
        attempt.seconds, attempt.number = round(now - self.asked_at, 1), len(self.attempts) + 1
        if question.is_solved:
            if not attempt.help and attempt.counts and is_fresh(self.shown.get(item, 0), now):
                attempt.help = "shown"
            attempt.result = "helped" if attempt.help else "knew"
        return attempt
