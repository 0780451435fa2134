"""What a room asks of a mode: dealing players onto boards, hearing when one ends, and ranking."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from game.board import clock, rounds
from game.board.model import Board
from game.games import GAMES
from game.learning.attempts import Attempt
from game.learning.report import Sitting
from game.phrases import phrase
from game.refusals import RefusalError
from game.rules.context import WordSource
from game.rules.setting import Setting
from game.words.entries import Entry

if TYPE_CHECKING:  # a room holds its mode
    from game.room.change import Change
    from game.room.model import Results, Room
    from game.room.people import Seat, Viewer

Ending = Literal["played", "time", "finished", "deserted"]


class Mode(ABC):
    """A way of playing, and its private state for one match.

    A subclass is a dataclass of plain values with defaults, so that it can be stored, and has a
    field `key` whose default names it. The methods that take a board may run with only that board
    open. They must call `change.open_room()` before they alter the room, the mode included.
    """

    by_key: ClassVar[dict[str, type[Mode]]] = {}

    key: str
    title: ClassVar[str]
    blurb: ClassVar[str]
    settings: ClassVar[tuple[Setting, ...]] = ()
    ignores: ClassVar[tuple[str, ...]] = ()  # common settings that do not apply
    class_only: ClassVar[bool] = False
    shows_everyone_the_same: ClassVar[bool] = False
    shows_everyone_the_same_results: ClassVar[bool] = True
    starts_together: ClassVar[bool] = True  # with a ready check and loading
    uses_pins: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "key" in vars(cls):
            Mode.by_key[cls.key] = cls

    # Before a match

    @classmethod
    def games(cls) -> list[str]:
        return list(GAMES)

    @classmethod
    def team_count(cls, room: Room) -> int:
        return 0 if "teams" in cls.ignores else int(room.settings["teams"])

    @classmethod
    @abstractmethod
    def sides_needed(cls, room: Room, seats: list[Seat]) -> int:
        """How many more than these a match needs."""

    @abstractmethod
    def begin(self, change: Change, seats: list[Seat]) -> None: ...

    # Who is where

    def board_of(self, room: Room, seat: Seat) -> str | None:
        """Where a seat's moves go."""
        return seat.board

    @abstractmethod
    def shown_to(self, room: Room, viewer: Viewer) -> str | None:
        """The board that is this viewer's `state.match`."""

    def viewers_of(self, room: Room, board: Board) -> dict[str, Viewer]:
        """By link."""
        return {at: v for at, v in room.viewers.items() if self.shown_to(room, v) == board.id}

    def watch(self, change: Change, viewer: Viewer, board_id: str) -> None:
        """Refuse unless this viewer may look on at that board."""
        raise RefusalError("wrong_phase", phrase("There is no table to watch."))

    def people(self, room: Room) -> Mapping[str, Seat]:
        """Everyone who may be at a board, with any player of the mode's own."""
        return room.seats

    def name_of(self, room: Room, client_id: str) -> str | None:
        return room.name_of(client_id)

    def teams_still_in(self, change: Change, teams: list[int]) -> list[int]:
        """Those of the teams that it is worth a latecomer's joining."""
        return teams

    @abstractmethod
    def words(self, change: Change) -> WordSource: ...

    @abstractmethod
    def withdraw(self, change: Change, seat: Seat) -> None:
        """A seat is about to be given up. What its player has done stays in the report."""

    @abstractmethod
    def forget(self, change: Change, client_id: str) -> None:
        """Keep nothing about someone who has gone."""

    # Commands

    @classmethod  # noqa: B027 - optional
    def require_may_end_break(cls, room: Room, seat: Seat) -> None: ...

    def next_round(self, change: Change, seat: Seat) -> None:
        board = change.require_own_board(seat)
        change.announce(rounds.end_break(board, change.context(board)), board)

    @abstractmethod
    def end_turn(self, change: Change, host: Seat, turn_id: int | None) -> None: ...

    @abstractmethod
    def pause(self, change: Change) -> None: ...

    @abstractmethod
    def resume(self, change: Change, seat: Seat) -> None: ...

    def hear_from(self, change: Change, seat: Seat) -> None:  # noqa: B027 - optional
        """A seat has sent a command. It may be a question, so open the room to alter anything."""

    # Time and consequences

    @abstractmethod
    def settle(self, change: Change) -> None:
        """Run after every change to the room, and at each of `deadlines`."""

    @abstractmethod
    def settle_board(self, change: Change, board: Board) -> None:
        """Run after every change to a board."""

    def wake_board(self, change: Change, board: Board) -> None:
        change.announce(clock.wake(board, change.context(board)), board)

    def deadlines(self, change: Change) -> list[float | None]:
        return []

    def restart_clocks(self, change: Change) -> None:
        """The server was stopped or asleep, or its clock was changed. That costs nobody time."""
        for board in change.boards():
            board.restart_clock(change.now)

    def lose_players(self, change: Change) -> None:  # noqa: B027 - optional
        """Sockets have gone with their server process."""

    def closes_at_time(self) -> float | None:
        """For a match that lasts for days."""
        return None

    def kept_until(self) -> float:
        """The room lasts at least this long, whether or not anyone comes."""
        return 0

    # What is shown

    @abstractmethod
    def view(self, change: Change, viewer: Viewer, *, exact: bool) -> dict[str, Any]:
        """The fields of the state that are the mode's, in play and in the results.

        Unless `exact`, what it says of other boards may be a second old.
        """

    def standings(self, change: Change) -> list[tuple[list[str], dict[str, Any]]]:
        """Links, and the `standings` event for them. See `Change.post_standings`."""
        return []

    @abstractmethod
    def results(self, change: Change, ending: Ending) -> Results: ...

    @abstractmethod
    def asked(self, change: Change) -> list[Entry]:
        """The words of the report."""

    @abstractmethod
    def words_played(self, change: Change) -> set[str]:
        """Those of them that anyone has met."""

    @abstractmethod
    def sittings(self, change: Change) -> list[Sitting]:
        """The rows of the report, bots among them. The room fills in who they are."""

    @abstractmethod
    def attempts_of(self, change: Change, seat: Seat) -> list[Attempt]:
        """What a player may look back on."""

    def replays_by_knowledge(self, room: Room) -> bool:
        """Whether to replay the words that few knew, and not only those that nobody solved."""
        return True
