"""The fields of each command, and reading them from a client's JSON."""

import json
import re
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any, Literal, TypeVar

from msgspec import UNSET as UNSET
from msgspec import Meta, Struct, UnsetType, ValidationError, convert
from msgspec.structs import astuple

from game.phrases import phrase, verbatim
from game.refusals import RefusalError, excerpt, invalid, too_large
from game.room.access import new_token
from game.room.names import read_name
from game.room.seats import MOST_PLAYERS
from game.rules.context import Level
from game.rules.moves import Text as Text
from game.words.entries import LONGEST_LIST, Entry, UnplayableError, checked
from game.words.text import tidy

Fields = TypeVar("Fields")
WordList = Annotated[list[str | Entry], Meta(min_length=1, max_length=LONGEST_LIST)]
Units = Annotated[list[Text], Meta(max_length=LONGEST_LIST)]  # their titles

LONGEST_TITLE = 100
_LONGEST_TEXT = 2000  # as for a `Text`
_JSON_PIECE = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[\[{,]', re.DOTALL)
_MOST_JSON_PIECES = 32 * LONGEST_LIST  # a word with all that can go with it has 28


@dataclass(frozen=True)
class LongBody:
    """JSON that is to be decoded off the event loop, and one at a time."""

    body: bytes
    is_oversized: bool  # only a sound word list may be this long

    def decode(self) -> object:
        # Decoded, a body of `{},{},…` takes 25 times its size, so its pieces are counted first.
        if next(islice(_JSON_PIECE.finditer(self.body), _MOST_JSON_PIECES, None), None):
            raise invalid("words", phrase("A list has at most {most} words.", most=LONGEST_LIST))
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            return "unreadable"


class Nothing(Struct):
    pass


class ListFields(Struct, kw_only=True):
    words: WordList | None = None
    title: Text | None = None
    list_id: Text | None = None
    units: Units | None = None

    def __post_init__(self) -> None:
        self.words = self.words and [*read_words(self.words)]
        self.title = tidy(self.title or "")[:LONGEST_TITLE] or None


class Create(ListFields):
    name: Text
    role: Literal["player", "instructor"] = "player"
    settings: dict[str, Any] | None = None
    autoload: bool = False
    page: bool = False
    desk: Text | None = None
    class_id: Text | None = None
    password: Text | None = None

    def __post_init__(self) -> None:
        self.name = read_name(self.name)
        super().__post_init__()


class Words(ListFields):
    language: Text | None = None
    accents: Text | None = None
    articles: Text | None = None

    def __post_init__(self) -> None:
        if self.words is None and self.list_id is None and self.units is None:
            raise invalid("words", phrase("This field is required."))
        super().__post_init__()


class Desk(Struct):
    desk: Text
    class_id: Text | UnsetType | None = UNSET
    list_id: Text | None = None
    units: Units | None = None


class Join(Struct):
    code: Text
    name: Text | None = None
    token: Text | None = None
    pin: Text | int | None = None
    key: Text | None = None
    autoload: bool | None = None
    page: bool = False
    request_id: Annotated[str, Meta(min_length=16, max_length=64)] | None = None

    def __post_init__(self) -> None:
        # A change that is retried must be known as the same request, or it would lose its PIN.
        self.request_id = self.request_id or new_token()


class Watch(Struct):
    code: Text
    token: Text | None = None
    key: Text | None = None
    board: Text | UnsetType | None = UNSET


class Sync(Struct):
    version: int


class AddBot(Struct):
    level: Level
    name: Text | None = None

    def __post_init__(self) -> None:
        self.name = self.name and read_name(self.name)


class Ready(Struct):
    ready: bool = True


class Start(Struct):
    force: bool = False


class Replay(Struct):
    on: bool = True


class Loading(Struct):
    progress: Annotated[float, Meta(ge=0, le=100)] | None = None
    failed: bool = False

    def __post_init__(self) -> None:
        if self.progress is None and not self.failed:
            raise invalid("progress", phrase("Send a number from 0 to 100, or failed: true."))


class Chat(Struct):
    text: Text


class Kick(Struct):
    client_id: Text | None = None
    client_ids: Annotated[list[Text], Meta(max_length=MOST_PLAYERS)] = []
    away: bool = False
    discard: bool = False

    def __post_init__(self) -> None:
        if self.client_id is None and not self.client_ids and not self.away:
            raise invalid("client_id", phrase("This field is required."))


class SetTeam(Struct):
    client_id: Text
    team: int


class Rename(Struct):
    client_id: Text
    name: Text


class Admit(Struct):
    id: Text
    allow: bool = True


class Door(Struct):
    open: bool


def read_words(words: list[str | Entry]) -> list[Entry]:
    entries = []
    for position, item in enumerate(words):
        sent = Entry(item) if isinstance(item, str) else item
        try:
            entries.append(checked(_bounded(sent)))
        except UnplayableError as error:
            why = phrase("Word {number}: {problem}", number=position + 1, problem=error.phrase)
            raise invalid(f"words[{position}]", why) from None
    return entries


def _bounded(entry: Entry) -> Entry:
    texts = (*astuple(entry), *entry.also)
    if any(isinstance(text, str) and len(text) > _LONGEST_TEXT for text in texts):
        raise UnplayableError(phrase("It is longer than {most} characters.", most=_LONGEST_TEXT))
    return entry


def read_fields(data: object, shape: type[Fields], *, strict: bool = True) -> Fields:
    """Fields that a command does not have are ignored, so newer scripts work on this server."""
    if isinstance(data, LongBody):
        return _read_long(data, shape)
    if not isinstance(data, dict | None):
        raise invalid("data", phrase("A command takes one JSON object."))
    try:
        return convert(data or {}, shape, strict=strict)
    except UnicodeError:
        raise invalid("data", phrase("The text is not valid Unicode.")) from None
    except ValidationError as error:
        problem, _, path = str(error).partition(" - at `$.")
        field = path.rstrip("`")
        if missing := re.fullmatch(r"Object missing required field `(\w+)`", problem):
            raise invalid(
                f"{field}.{missing[1]}".lstrip("."), phrase("This field is required.")
            ) from None
        raise invalid(field or "data", verbatim(excerpt(problem.replace("`", "")) + ".")) from None


def _read_long(long: LongBody, shape: type[Fields]) -> Fields:
    try:
        sent = read_fields(long.decode(), shape)
    except RefusalError as refusal:
        # A new one, since the traceback of this one holds all that was decoded.
        problem = RefusalError(refusal.error, refusal.phrase, refusal.field)
    else:
        if not long.is_oversized or getattr(sent, "words", None):
            return sent
    raise too_large() if long.is_oversized else problem
