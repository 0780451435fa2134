"""Ghost: add a letter without finishing a word, and without leaving the dictionary."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

from msgspec import Struct

from game.payloads import LetterPayload, Payload, RoundEndPayload, counted
from game.refusals import invalid
from game.rules.game import Game
from game.rules.ghost_solver import winning_letters
from game.rules.moves import Move
from game.rules.setting import Setting, Settings
from game.rules.table import Mover, Side, Table
from game.words.filter import is_blocked
from game.words.letters import LATIN

Reason = Literal["completed_word", "no_such_prefix", "timeout"]


class Slip(Struct):
    """The move at which the loser let a won position go."""

    fragment: str
    played: str | None
    better: str
    message: str


class GhostRoundEnd(RoundEndPayload, kw_only=True):
    fragment: str
    loser: str | int
    reason: Reason
    example: str | None
    slip: Slip | None


@dataclass
class Ghost(Game):
    title = "Ghost"
    settings = (
        Setting("lives", "Lives", "number", 3, low=1, high=10),
        Setting("min_length", "Shortest word that counts", "number", 4, low=2, high=8),
    )
    stats = ("rounds_won", "rounds_lost", "eliminations", "letters_played", "timeouts")
    fewest_sides = 2
    admits_latecomers = False
    pass_over_seconds = None

    fragment: str = ""
    movers: list[str | int] = field(default_factory=list)  # the side behind each letter
    last_backers: list[str] = field(default_factory=list)
    two_sided: bool = False
    knocked_out: list[str | int] = field(default_factory=list)  # first out first
    key: str = "ghost"

    @classmethod
    def begin(cls, table: Table) -> Self:
        for side in table.sides:
            side.lives = table.settings["lives"]
        return cls()

    @classmethod
    def read_move(cls, move: Move, settings: Settings) -> Move:
        if move.kind != "letter":
            field_name = "word" if move.kind == "guess" else move.kind
            raise invalid(field_name, f"Ghost has no {move.kind}; add a letter")
        letter = move.text.lower()
        if len(letter) != 1 or letter not in LATIN:
            raise invalid("letter", "must be a single letter from a to z")
        return Move("letter", letter)

    def start_round(self, table: Table) -> str:
        self.fragment, self.movers, self.last_backers = "", [], []
        self.two_sided = len(table.sides_in) == 2
        return f"don't finish a word of {table.settings['min_length']} or more letters"

    def play(self, move: Move, mover: Mover, table: Table) -> list[Payload]:
        side, before = mover.side, self.fragment
        reason = self._loses_by(move, table)
        mover.record("letters_played")
        self.fragment += move.text
        if reason and is_blocked(self.fragment):
            # A rude word is no word here, so it ends the round; it is not shown.
            self.fragment = self.fragment[0] + "*" * len(before)
        self.movers.append(side.id)
        message = f"{side.name} added {move.text} to make {self.fragment}"
        played = LetterPayload(client_id=side.client_id, letter=move.text, message=message)
        if reason:
            return [played, *self._lose_round(side, reason, before, move.text, table)]
        self.last_backers = mover.backers
        return [played]

    def time_out(self, side: Side, table: Table) -> list[Payload]:
        return self._lose_round(side, "timeout", self.fragment, None, table)

    def reward_vote(self, move: Move, voter: str, table: Table) -> int:
        return 0 if self._loses_by(move, table) else 1

    def is_over(self, table: Table) -> bool:
        return len(table.sides_in) < self.fewest_sides

    def view(self, table: Table) -> dict[str, Any]:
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

    def _loses_by(self, move: Move, table: Table) -> Reason | None:
        fragment = self.fragment + move.text
        if len(fragment) >= table.settings["min_length"] and fragment in table.dictionary:
            return "completed_word"
        return None if table.dictionary.has_prefix(fragment) else "no_such_prefix"

    def _lose_round(
        self, loser: Side, reason: Reason, before: str, played: str | None, table: Table
    ) -> list[Payload]:
        winners = [side for side in table.sides_in if side is not loser]
        scored: list[Payload] = [side.score(1) for side in winners]
        for side in winners:
            side.record("rounds_won")
        self._take_life(loser, table)
        ending = GhostRoundEnd(
            fragment=self.fragment,
            loser=loser.id,
            reason=reason,
            example=table.dictionary.example(before, table.settings["min_length"]),
            slip=self._find_slip(loser, before, played, table) if self.two_sided else None,
            message=self._explain(loser, reason),
        )
        # The scoreboard follows; it alone carries the totals when many have changed.
        return [ending, *scored] if len(scored) == 1 else [ending]

    def _take_life(self, loser: Side, table: Table) -> None:
        loser.record("rounds_lost")
        loser.lives = (loser.lives or 1) - 1
        if not loser.is_in:
            self.knocked_out.append(loser.id)
            for side in table.sides_in:
                side.record("eliminations", among=self.last_backers)

    def _explain(self, loser: Side, reason: Reason) -> str:
        cause = {
            "completed_word": f"{self.fragment} is a word",
            "no_such_prefix": f"No word starts with {self.fragment}",
            "timeout": "Time ran out",
        }[reason]
        left = f"has {counted(loser.lives, 'life', 'lives')} left" if loser.lives else "is out"
        return f"{cause}, so {loser.name} loses the round and {left}"

    def _find_slip(self, loser: Side, before: str, played: str | None, table: Table) -> Slip | None:
        """The loser's last turn on which a winning letter was there to be played."""
        turns: list[tuple[str, str | None]] = [
            (before[:at], letter) for at, letter in enumerate(before) if self.movers[at] == loser.id
        ]
        for fragment, letter in reversed([*turns, (before, played)]):
            winning = winning_letters(table.dictionary, fragment, table.settings["min_length"])
            if winning and (letter is None or letter not in winning):
                where = f"After {fragment}" if fragment else "At the start"
                did = f"played {letter}" if letter else "ran out of time"
                message = f"{where}, {loser.name} {did}, but {winning[0]} would have won"
                return Slip(fragment, letter, winning[0], message)
        return None
