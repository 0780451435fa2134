"""Who is in a room, or was. These structures are stored: see storage/format.py."""

from msgspec import Struct

from game.rules.context import Level


class Seat(Struct, omit_defaults=True):
    id: str  # public; a token is what proves that a seat is yours
    name: str
    token_hashes: list[str] = []  # one for each device, oldest first
    request_hash: str | None = None  # recognises a repeated join whose reply was lost
    pin: str | None = None  # not hashed, since the instructor looks it up
    student_id: str | None = None  # in the class of the room's desk
    bot: Level | None = None
    instructor: bool = False
    link: str | None = None  # the socket that holds the seat
    left_by: str | None = None  # the one that last did
    lease_until: float | None = None  # set on a seat that plays over HTTP
    away_since: float | None = None
    awaited_until: float | None = None  # till then, being away may be only a reload
    reloading: bool = False
    attentive: bool = False  # it is a page, which answers each timeout with a `sync`
    autoload: bool = False
    ready: bool = False
    team: int | None = None
    board: str | None = None  # its own, where the mode has several
    watching: str | None = None  # another board, shown in place of its own
    has_played: bool = False  # in an earlier match
    wins: int = 0

    @property
    def connected(self) -> bool:
        return self.away_since is None


class Watcher(Struct, omit_defaults=True):
    pass_hash: str | None = None
    for_host: bool = False
    watching: str | None = None


Viewer = Seat | Watcher | None


class Departed(Struct, omit_defaults=True):
    """Someone who has left, whom the log and the report still name."""

    name: str
    student_id: str | None = None
    has_played: bool = False
    bot: Level | None = None
