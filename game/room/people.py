"""Who is in a room, or was. These structures are stored: see storage/format.py."""

from msgspec import Struct

from game.rules.context import Level


class Seat(Struct, omit_defaults=True):
    id: str  # public; a token is what proves that a seat is yours
    name: str
    token_hashes: list[str] = []  # one for each device, oldest first
    request_hash: str | None = None  # recognises a repeated join whose reply was lost
    pin: str | None = None  # in a practice with no class; the instructor can look it up
    former_names: list[str] = []  # hashed: the PIN still goes with them
    student_id: str | None = None  # who it says it is, in the class of the room's desk
    signed_in: bool = False  # and that has been proven
    vouched: bool = False  # by the instructor's word, and not by a PIN
    borrowed: bool = False  # a name alone took it up, after its signed-in student had left
    claimed: bool = False  # it was the first to use the name, and so got the PIN
    newcomer: bool = False  # and the class did not have the name until then
    pin_owed: bool = False  # it has claimed the name, and has yet to be sent the PIN
    device: str | None = None  # the hash of the cookie of the browser that last took it
    bot: Level | None = None
    instructor: bool = False
    link: str | None = None  # the socket that holds the seat
    left_by: str | None = None  # the one that last did
    lease_until: float | None = None  # set on a seat that plays over HTTP
    away_since: float | None = None
    awaited_until: float | None = None  # till then, being away may be only a reload
    reloading: bool = False
    attentive: bool = False  # it is a page, which answers each timeout with `here`
    autoload: bool = False
    ready: bool = False
    team: int | None = None
    board: str | None = None  # its own, where the mode has several
    watching: str | None = None  # another board, shown in place of its own
    has_played: bool = False  # in an earlier match
    wins: int = 0
    bests: dict[str, int] = {}  # their most points in this room's races, by each one's `terms`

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
    removed: bool = False  # by the host, perhaps for the name, so only the report has it
    replaced_by: str | None = None  # the seat that has had its name since, on another device
    pin: str | None = None  # this and the rest are as the seat had them
    former_names: list[str] = []
    signed_in: bool = False
    vouched: bool = False
    borrowed: bool = False
    claimed: bool = False
    newcomer: bool = False
    device: str | None = None


class Knock(Struct, omit_defaults=True):
    """Someone who wants a board back by its name alone, where the host must agree to that."""

    client_id: str
    at: float
    allowed: bool | None = None  # until the host answers
