"""Ghost: add a letter without finishing a word, and without leaving the dictionary."""

from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Literal, Self

from msgspec import Struct

from game.payloads import LetterPayload, Payload, RoundEndPayload
from game.phrases import Phrase, counted, phrase, translatable
from game.refusals import invalid
from game.rules.context import Context
from game.rules.game import Game, Opening, Outcome
from game.rules.ghost_solver import winning_letters
from game.rules.moves import LetterFields, Move
from game.rules.setting import Setting, Settings
from game.rules.sides import Mover, Side
from game.words.filter import is_blocked
from game.words.letters import LATIN

Reason = Literal["completed_word", "no_such_prefix", "timeout"]


class Slip(Struct):
    """The move at which the loser let a won position go."""

    fragment: str
    played: str | None
    better: str
    phrase: Phrase


class GhostRoundEnd(RoundEndPayload, kw_only=True):
    fragment: str
    loser: str | int
    reason: Reason
    example: str | None
    slip: Slip | None


@dataclass
class Ghost(Game):
    title = translatable("Ghost")
    moves = MappingProxyType({"letter": LetterFields})
    settings = (
        Setting("lives", translatable("Lives"), "number", 3, low=1, high=10),
        Setting(
            "min_length", translatable("Shortest word that counts"), "number", 4, low=2, high=8
        ),
    )
    stats = ("rounds_won", "rounds_lost", "eliminations", "letters_played", "timeouts")
    fewest_sides = 2
    admits_latecomers = False
    pass_over_seconds = None
    turn_order_decides = True

    fragment: str = ""
    movers: list[str | int] = field(default_factory=list)  # the side behind each letter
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
        return Move("letter", letter)

    def start_round(self, context: Context) -> Opening:
        self.fragment, self.movers, self.last_backers = "", [], []
        self.two_sided = len(context.sides_in) == 2
        return Opening(
            phrase(
                "don't finish a word of {length} or more letters",
                length=context.settings["min_length"],
            )
        )

    def play(self, move: Move, mover: Mover, context: Context) -> Outcome:
        side, before = mover.side, self.fragment
        reason = self._loses_by(move, context)
        mover.record("letters_played")
        self.fragment += move.text
        if reason and is_blocked(self.fragment):
            # A rude word is no word here, so it ends the round; it is not shown.
            self.fragment = self.fragment[0] + "*" * len(before)
        self.movers.append(side.id)
        said = phrase(
            "{side} added {letter} to make {fragment}",
            side=side.name,
            letter=move.text,
            fragment=self.fragment,
        )
        played = LetterPayload(**mover.signature, letter=move.text, phrase=said)
        if reason:
            lost = self._lose_round(side, reason, before, move.text, context)
            return Outcome([played, *lost.payloads], lost.ending)
        self.last_backers = mover.backers
        return Outcome([played])

    def time_out(self, side: Side, context: Context) -> Outcome:
        return self._lose_round(side, "timeout", self.fragment, None, context)

    def count_vote(self, move: Move, voter: str, context: Context) -> int:
        return 0 if self._loses_by(move, context) else 1

    def is_over(self, context: Context) -> bool:
        return len(context.sides_in) < self.fewest_sides

    def view(self, context: Context) -> dict[str, Any]:
        moves = [
            {
                "letter": letter,
                "client_id": side if isinstance(side, str) else None,
                "team": side if isinstance(side, int) else None,
            }
            for letter, side in zip(self.fragment, self.movers, strict=True)
        ]
        return {"rounds": None, "fragment": self.fragment, "moves": moves, "alphabet": LATIN}

    def merit(self, side: Side) -> tuple[int, ...]:
        return (side.lives or 0, 0 if side.is_in else self.knocked_out.index(side.id))

    def _loses_by(self, move: Move, context: Context) -> Reason | None:
        fragment = self.fragment + move.text
        if len(fragment) >= context.settings["min_length"] and fragment in context.dictionary:
            return "completed_word"
        return None if context.dictionary.has_prefix(fragment) else "no_such_prefix"

    def _lose_round(
        self, loser: Side, reason: Reason, before: str, played: str | None, context: Context
    ) -> Outcome:
        winners = [side for side in context.sides_in if side is not loser]
        scored: list[Payload] = [side.score(1) for side in winners]
        for side in winners:
            side.record("rounds_won")
        self._take_life(loser, context)
        ending = GhostRoundEnd(
            fragment=self.fragment,
            loser=loser.id,
            reason=reason,
            example=context.dictionary.example(before, context.settings["min_length"]),
            slip=self._find_slip(loser, before, played, context) if self.two_sided else None,
            phrase=self._explain(loser, reason),
        )
        # The scoreboard follows; it alone carries the totals when many have changed.
        return Outcome([ending, *scored] if len(scored) == 1 else [ending], ending)

    def _take_life(self, loser: Side, context: Context) -> None:
        loser.record("rounds_lost")
        loser.lives = (loser.lives or 1) - 1
        if not loser.is_in:
            self.knocked_out.append(loser.id)
            for side in context.sides_in:
                side.record("eliminations", among=self.last_backers)

    def _explain(self, loser: Side, reason: Reason) -> Phrase:
        cause = {
            "completed_word": phrase("{fragment} is a word", fragment=self.fragment),
            "no_such_prefix": phrase("No word starts with {fragment}", fragment=self.fragment),
            "timeout": phrase("Time ran out"),
        }[reason]
        if not loser.lives:
            return phrase(
                "{cause}, so {side} loses the round and is out", cause=cause, side=loser.name
            )
        return counted(
            "{cause}, so {side} loses the round and has {count} life left",
            "{cause}, so {side} loses the round and has {count} lives left",
            loser.lives,
            cause=cause,
            side=loser.name,
        )

    def _find_slip(
        self, loser: Side, before: str, played: str | None, context: Context
    ) -> Slip | None:
        """The loser's last turn on which a winning letter was there to be played."""
        turns: list[tuple[str, str | None]] = [
            (before[:at], letter) for at, letter in enumerate(before) if self.movers[at] == loser.id
        ]
        for fragment, letter in reversed([*turns, (before, played)]):
            winning = winning_letters(context.dictionary, fragment, context.settings["min_length"])
            if winning and (letter is None or letter not in winning):
                where = (
                    phrase("After {fragment}", fragment=fragment)
                    if fragment
                    else phrase("At the start")
                )
                facts = {"where": where, "side": loser.name, "better": winning[0]}
                said = (
                    phrase(
                        "{where}, {side} played {letter}, but {better} would have won",
                        letter=letter,
                        **facts,
                    )
                    if letter
                    else phrase(
                        "{where}, {side} ran out of time, but {better} would have won", **facts
                    )
                )
                return Slip(fragment, letter, winning[0], said)
        return None
