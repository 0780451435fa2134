"""Ghost's variants: letters at both ends, bluffs and challenges, and the two together."""

from dataclasses import dataclass, field
from types import MappingProxyType
from typing import TypedDict

from game.payloads import GuessPayload, MovePayload, Payload, SkipPayload, notice
from game.phrases import Phrase, phrase
from game.refusals import RefusalError, invalid
from game.rules.context import Context
from game.rules.game import Game, Opening, Outcome
from game.rules.ghost import Ghost, GhostRoundEnd, GhostView, Reason
from game.rules.ghost_hints import Faced, is_obscene, shown
from game.rules.ghost_spelling import Spelling, SuperSpelling, extend, move_to
from game.rules.moves import Move, MoveFields, WordFields
from game.rules.setting import Settings
from game.rules.sides import Mover, Side
from game.words.dictionary import MOST_LETTERS
from game.words.filter import is_rude, is_unsuitable

_LONGEST_BLUFF = 30  # letters; without a limit a round need never end
_ANY_RIGHT_ANSWER = Move("guess", detail="fits")


class ChallengePayload(MovePayload, kw_only=True):
    type: str = "challenge"
    challenged: str | int


class Challenge(TypedDict):
    challenger: str | int
    challenged: str | int


class BluffingView(GhostView):
    challenge: Challenge | None
    may_challenge: bool


@dataclass
class Superghost(Ghost):
    """A letter goes at either end, and the fragment must be inside a word."""

    spelling_rules = SuperSpelling

    key: str = "superghost"

    def choice_of(self, move: Move, context: Context) -> Move:
        # Both ends make the same first letter.
        return move_to(self.fragment, extend(self.fragment, move.text, move.detail))

    def fits_no_word(self, fragment: str) -> Phrase:
        return phrase("No word contains {fragment}", fragment=fragment)

    def tally_key(self, move: Move) -> str:
        return f"{move.text}-" if move.detail == "left" else super().tally_key(move)

    def start_round(self, context: Context) -> Opening:
        # So that a slip can be found when the round ends. If it is not ready, none is shown.
        spelling = self.spelling(context)
        if len(context.sides_in) == 2 and not spelling.is_solved:
            context.in_background(spelling.solve)
        return super().start_round(context)


@dataclass
class BluffingGhost(Ghost):
    """A fragment that fits no word loses only when it is challenged."""

    moves = MappingProxyType(
        {**Ghost.moves, "challenge": MoveFields, "guess": WordFields, "skip": MoveFields}
    )

    challenger: str | int | None = None  # while the last mover has to answer
    passed: list[str | int] = field(default_factory=list)  # lost a turn since the last letter
    key: str = "bluffing_ghost"

    @classmethod
    def read_move(cls, move: Move, settings: Settings) -> Move:
        if move.kind == "letter":
            return super().read_move(move, settings)
        if move.kind == "guess" and not 0 < len(move.text) <= MOST_LETTERS:
            raise invalid("word", phrase("Answer with one word."))
        return Move(move.kind, move.text.lower())

    def check_move(self, move: Move, context: Context) -> None:
        is_answer = move.kind in ("guess", "skip")
        if self.challenger and not is_answer:
            raise RefusalError("wrong_phase", phrase("You are challenged: answer with a word."))
        if is_answer and not self.challenger:
            raise RefusalError("wrong_phase", phrase("There is no challenge to answer."))
        if move.kind == "challenge" and not self._may_challenge(context):
            raise RefusalError("wrong_phase", phrase("There is no opponent's letter to challenge."))

    def choice_of(self, move: Move, context: Context) -> Move:
        if move.kind == "letter":
            return super().choice_of(move, context)
        # Or a team with twenty different right words would be outvoted by two wrong ones.
        return _ANY_RIGHT_ANSWER if self._is_right(move, context) else move

    def count_vote(self, move: Move, voter: str, context: Context) -> int:
        if move.kind == "letter":
            return super().count_vote(move, voter, context)
        if move.kind == "challenge":
            return int(not self.spelling(context).fits(self.fragment))
        return int(self._is_right(move, context))

    def start_round(self, context: Context) -> Opening:
        self.challenger, self.passed = None, []
        return super().start_round(context)

    def play(self, move: Move, mover: Mover, context: Context) -> Outcome:
        self.passed = []
        if move.kind == "letter":
            return super().play(move, mover, context)
        if move.kind == "challenge":
            return self._challenge(mover, context)
        return self._answer(move, mover, context)

    def loses_by(self, step: str, spelling: Spelling) -> Reason | None:
        reason = super().loses_by(step, spelling)
        if reason != "no_such_prefix" or len(step) > _LONGEST_BLUFF or is_obscene(spelling, step):
            return reason
        return None

    def time_out(self, side: Side, context: Context) -> Outcome:
        if not self.challenger:
            return super().time_out(side, context)
        self.challenger = None
        return self.lose_round(side, "caught_bluffing", phrase("No answer came in time"), context)

    def pass_turn(self, side: Side, context: Context) -> Outcome:
        self.passed = [] if [side.id] == self.movers[-1:] else [*self.passed, side.id]
        return self._drop_challenge() if self.challenger else Outcome([])

    def side_left(self, context: Context) -> Outcome | None:
        if self.challenger and not _side(self.movers[-1], context):
            return self._end_unanswered(context)
        if self.challenger and not _side(self.challenger, context):
            return self._drop_challenge()
        return None

    def view(self, context: Context) -> BluffingView:
        pending: Challenge | None = None
        if self.challenger:
            pending = {"challenger": self.challenger, "challenged": self.movers[-1]}
        may_challenge = self._may_challenge(context)
        return {**super().view(context), "challenge": pending, "may_challenge": may_challenge}

    def _may_challenge(self, context: Context) -> bool:
        """False also when lost turns have brought the last mover round to their own letter."""
        if self.challenger or not self.movers:
            return False
        return any(side.id not in (self.movers[-1], *self.passed) for side in context.sides_in)

    def _is_right(self, answer: Move, context: Context) -> bool:
        word = answer.text
        return word in context.dictionary and self.spelling(context).holds(word, self.fragment)

    def _challenge(self, mover: Mover, context: Context) -> Outcome:
        fragment = shown(self.spelling(context), self.fragment)
        said = phrase("{side} challenged {fragment}", side=mover.side.name, fragment=fragment)
        played = ChallengePayload(**mover.signature, challenged=self.movers[-1], phrase=said)
        self.challenger, self.last_backers = mover.side.id, mover.backers
        if challenged := _side(self.movers[-1], context):
            return Outcome([played], next_side=challenged)
        return self._end_unanswered(context, played)

    def _answer(self, move: Move, mover: Mover, context: Context) -> Outcome:
        side, challenger = mover.side, _side(self.challenger, context)
        self.challenger = None
        correct = self._is_right(move, context)
        played: Payload
        if move.kind == "skip":
            said = phrase("{side} had no word", side=side.name)
            played, cause = SkipPayload(**mover.signature, phrase=said), phrase("No word was given")
        else:
            word = move.text if _fit_to_repeat(move.text, context) else None
            said = phrase("{side} answered {word}", side=side.name, word=word or "***")
            played = GuessPayload(**mover.signature, word=word, correct=correct, phrase=said)
            cause = self._judge(move.text, word or "***", context)
        if correct and challenger:
            self.last_backers = mover.backers
            last = Faced(self.fragment, Move("challenge"))
            lost = self.lose_round(challenger, "failed_challenge", cause, context, last)
        else:
            lost = self.lose_round(side, "caught_bluffing", cause, context)
        return Outcome([played, *lost.payloads], lost.ending)

    def _judge(self, answer: str, word: str, context: Context) -> Phrase:
        spelling = self.spelling(context)
        facts = {"word": word, "fragment": shown(spelling, self.fragment)}
        if not spelling.holds(answer, self.fragment):
            return phrase("{word} does not fit {fragment}", **facts)
        if answer not in context.dictionary:
            return phrase("{word} is not in the dictionary", word=word)
        return phrase("{word} is a word that fits {fragment}", **facts)

    def _drop_challenge(self) -> Outcome:
        self.challenger = None
        return Outcome([notice("challenge_dropped", phrase("The challenge is dropped"))])

    def _end_unanswered(self, context: Context, *played: Payload) -> Outcome:
        self.challenger = None
        fragment = shown(self.spelling(context), self.fragment)
        said = phrase(
            "Nobody is left to answer for {fragment}, so no life is lost", fragment=fragment
        )
        ending = GhostRoundEnd(fragment=fragment, loser=None, reason="caught_bluffing", phrase=said)
        return Outcome([*played, ending], ending)


@dataclass
class BluffingSuperghost(BluffingGhost, Superghost):
    key: str = "bluffing_superghost"


_VARIANTS = {
    ("right", False): Ghost,
    ("both", False): Superghost,
    ("right", True): BluffingGhost,
    ("both", True): BluffingSuperghost,
}


def variant(settings: Settings) -> type[Game]:
    return _VARIANTS[settings["ends"], settings["challenges"]]


def _fit_to_repeat(answer: str, context: Context) -> bool:
    """A class's board is on the projector, so there only dictionary words get through."""
    if context.class_room and answer not in context.dictionary:
        return False
    return not is_rude(answer) and not is_unsuitable(answer)


def _side(side_id: str | int | None, context: Context) -> Side | None:
    return next((side for side in context.sides if side.id == side_id), None)
