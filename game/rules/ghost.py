"""Ghost: add a letter without finishing a word, and without leaving the dictionary."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import ClassVar, Literal, Self, TypedDict

from game.payloads import LetterPayload, Payload, RoundEndPayload
from game.phrases import Phrase, counted, phrase, translatable
from game.refusals import invalid
from game.rules.context import Context
from game.rules.game import Game, Opening, Outcome
from game.rules.ghost_hints import Faced, Slip, find_slip, letter_in_words, shown
from game.rules.ghost_spelling import Spelling, extend
from game.rules.moves import LetterFields, Move, MoveFields
from game.rules.setting import Setting, Settings
from game.rules.sides import Mover, Side
from game.words.letters import LATIN

Reason = Literal[
    "completed_word", "no_such_prefix", "timeout", "failed_challenge", "caught_bluffing"
]
_ENDS = (
    ("right", translatable("At the end")),
    ("both", translatable("Either end")),
)


class GhostLetterFields(LetterFields):
    end: Literal["left", "right"] | None = None

    def move(self, kind: str) -> Move:
        return Move(kind, super().move(kind).text, "left" if self.end == "left" else "")


class GhostLetter(LetterPayload, kw_only=True):
    end: str


class GhostRoundEnd(RoundEndPayload, kw_only=True):
    fragment: str
    loser: str | int | None  # None when the side that would have lost has left
    reason: Reason
    example: str | None = None
    example_from: str = ""  # the fragment from which the example could be reached
    slip: Slip | None = None


class PlayedLetter(TypedDict):
    letter: str
    end: str
    client_id: str | None
    team: int | None


class GhostView(TypedDict):
    rounds: None
    fragment: str
    shown: str
    moves: list[PlayedLetter]
    alphabet: str


@dataclass
class Ghost(Game):
    title = translatable("Ghost")
    moves: ClassVar[Mapping[str, type[MoveFields]]] = MappingProxyType(
        {"letter": GhostLetterFields}
    )
    settings = (
        Setting("lives", translatable("Lives"), "number", 3, low=1, high=10),
        Setting(
            "min_length", translatable("Shortest word that counts"), "number", 4, low=2, high=8
        ),
        Setting("challenges", translatable("Bluffs and challenges"), "switch", default=False),
        Setting("ends", translatable("Where letters go"), "select", "right", options=_ENDS),
    )
    stats = ("rounds_won", "rounds_lost", "eliminations", "letters_played", "timeouts")
    fewest_sides = 2
    admits_latecomers = False
    pass_over_seconds = None
    turn_order_decides = True
    spelling_rules: ClassVar[type[Spelling]] = Spelling

    fragment: str = ""
    movers: list[str | int] = field(default_factory=list)  # the side behind each move
    lefts: list[int] = field(default_factory=list)  # which of those moves went in front
    last_backers: list[str] = field(default_factory=list)
    two_sided: bool = False
    knocked_out: list[str | int] = field(default_factory=list)  # first out first
    key: str = "ghost"

    @classmethod
    def begin(cls, context: Context) -> Self:
        for side in context.sides:
            side.lives = context.settings["lives"]
        return cls()

    @classmethod
    def read_move(cls, move: Move, settings: Settings) -> Move:
        letter = move.text.lower()
        if len(letter) != 1 or letter not in LATIN:
            raise invalid("letter", phrase("Choose a single letter from a to z."))
        if move.detail and move.detail not in cls.spelling_rules.ends:
            raise invalid("end", phrase("In this game, letters go only at the end."))
        return Move("letter", letter, move.detail)

    def start_round(self, context: Context) -> Opening:
        self.fragment, self.movers, self.lefts, self.last_backers = "", [], [], []
        self.two_sided = len(context.sides_in) == 2
        length = context.settings["min_length"]
        return Opening(phrase("don't finish a word of {length} or more letters", length=length))

    def play(self, move: Move, mover: Mover, context: Context) -> Outcome:
        spelling, side, before = self.spelling(context), mover.side, self.fragment
        step = extend(before, move.text, move.detail)
        reason = self.loses_by(step, spelling)
        mover.record("letters_played")
        if move.detail and before:
            self.lefts.append(len(self.movers))
        self.movers.append(side.id)
        self.fragment = step
        visible = shown(spelling, step)
        said = phrase(
            "{side} added {letter} to make {fragment}",
            side=side.name,
            letter=letter_in_words(spelling, before, move),
            fragment=visible,
        )
        end = move.detail or "right"
        played = GhostLetter(**mover.signature, letter=move.text, end=end, phrase=said)
        if not reason:
            self.last_backers = mover.backers
            return Outcome([played])
        if reason == "completed_word":
            cause = phrase("{fragment} is a word", fragment=visible)
        else:
            cause = self.fits_no_word(visible)
        lost = self.lose_round(side, reason, cause, context)
        self.fragment = visible  # play no longer depends on it
        return Outcome([played, *lost.payloads], lost.ending)

    def time_out(self, side: Side, context: Context) -> Outcome:
        last = Faced(self.fragment, None)
        return self.lose_round(side, "timeout", phrase("Time ran out"), context, last)

    def count_vote(self, move: Move, voter: str, context: Context) -> int:
        spelling, step = self.spelling(context), extend(self.fragment, move.text, move.detail)
        return int(spelling.fits(step) and not spelling.is_word(step))

    def is_over(self, context: Context) -> bool:
        return len(context.sides_in) < self.fewest_sides

    def view(self, context: Context) -> GhostView:
        moves: list[PlayedLetter] = [
            {
                "letter": move.text,
                "end": move.detail or "right",
                "client_id": side if isinstance(side, str) else None,
                "team": side if isinstance(side, int) else None,
            }
            for (_, move), side in zip(self._letters(), self.movers, strict=True)
        ]
        return {
            "rounds": None,
            "fragment": self.fragment,
            "shown": shown(self.spelling(context), self.fragment),
            "moves": moves,
            "alphabet": LATIN,
        }

    def merit(self, side: Side) -> tuple[int, ...]:
        return (side.lives or 0, 0 if side.is_in else self.knocked_out.index(side.id))

    def spelling(self, context: Context) -> Spelling:
        return self.spelling_rules(context.dictionary, context.settings["min_length"])

    def loses_by(self, step: str, spelling: Spelling) -> Reason | None:
        if spelling.is_word(step):
            return "completed_word"
        return None if spelling.fits(step) else "no_such_prefix"

    def fits_no_word(self, fragment: str) -> Phrase:
        return phrase("No word starts with {fragment}", fragment=fragment)

    def lose_round(
        self, loser: Side, reason: Reason, cause: Phrase, context: Context, *last: Faced
    ) -> Outcome:
        """`last` is the loser's final turn, if it added no letter."""
        spelling = self.spelling(context)
        winners = [side for side in context.sides_in if side is not loser]
        scored: list[Payload] = [side.score(1) for side in winners]
        for side in winners:
            side.record("rounds_won")
        self._take_life(loser, context)
        letters = self._letters()
        turns = [
            Faced(*turn)
            for turn, side in zip(letters, self.movers, strict=True)
            if side == loser.id
        ]
        fragments = [*(before for before, _ in letters), self.fragment]
        still_open = [f for f in fragments[::-1] if spelling.fits(f) and not spelling.is_word(f)]
        # Rather go back a letter or two than show a word that nobody knows.
        familiar = (f for f in still_open if f and spelling.common_target(f))
        start = next(familiar, still_open[0] if still_open else "")
        ending = GhostRoundEnd(
            fragment=shown(spelling, self.fragment),
            loser=loser.id,
            reason=reason,
            example=spelling.example(start),
            example_from=shown(spelling, start),
            slip=find_slip(spelling, [*turns, *last], loser.name) if self.two_sided else None,
            phrase=_explain(cause, loser),
        )
        # The scoreboard follows; it alone carries the totals when many have changed.
        return Outcome([ending, *scored] if len(scored) == 1 else [ending], ending)

    def _letters(self) -> list[tuple[str, Move]]:
        """Each letter of the round in the order of play, with the fragment that it was added to."""
        letters, fragment = [], self.fragment
        for number in reversed(range(len(self.movers))):
            if number in self.lefts:
                move, fragment = Move("letter", fragment[0], "left"), fragment[1:]
            else:
                move, fragment = Move("letter", fragment[-1]), fragment[:-1]
            letters.append((fragment, move))
        return letters[::-1]

    def _take_life(self, loser: Side, context: Context) -> None:
        loser.record("rounds_lost")
        loser.lives = (loser.lives or 1) - 1
        if not loser.is_in:
            self.knocked_out.append(loser.id)
            for side in context.sides_in:
                side.record("eliminations", among=self.last_backers)


def _explain(cause: Phrase, loser: Side) -> Phrase:
    if not loser.lives:
        return phrase("{cause}, so {side} loses the round and is out", cause=cause, side=loser.name)
    return counted(
        "{cause}, so {side} loses the round and has {count} life left",
        "{cause}, so {side} loses the round and has {count} lives left",
        loser.lives,
        cause=cause,
        side=loser.name,
    )
