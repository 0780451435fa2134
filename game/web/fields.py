"""The fields of each command, and reading them from a client's JSON."""

import re
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct, ValidationError, convert

from game.bots.strategy import Level
from game.refusals import excerpt, invalid
from game.room.seats import read_name
from game.words.entries import LONGEST_LIST, Entry, UnplayableError, make_entry

Fields = TypeVar("Fields")
WordList = Annotated[list[str | Entry], Meta(min_length=1, max_length=LONGEST_LIST)]
# Far above any field's own limit, which is checked once the text has been tidied.
Text = Annotated[str, Meta(max_length=2000)]


class Nothing(Struct):
    pass


class Create(Struct):
    name: Text
    role: Literal["player", "instructor"] = "player"
    settings: dict[str, Any] | None = None
    words: WordList | None = None
    autoload: bool = False

    def __post_init__(self) -> None:
        self.name = read_name(self.name)
        self.words = self.words and [*read_words(self.words)]


class Join(Struct):
    code: Text
    name: Text | None = None
    token: Text | None = None
    autoload: bool | None = None
    request_id: Annotated[str, Meta(min_length=16, max_length=64)] | None = None


class Watch(Struct):
    code: Text
    token: Text | None = None


class Sync(Struct):
    version: int


class Words(Struct):
    words: WordList

    def __post_init__(self) -> None:
        self.words = [*read_words(self.words)]


class AddBot(Struct):
    level: Level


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
            raise invalid("progress", "send a number from 0 to 100, or failed: true")


class OnTurn(Struct, kw_only=True):
    turn: int | None = None


class Letter(OnTurn):
    letter: Text


class Guess(OnTurn):
    word: Text


class Chat(Struct):
    text: Text


class Kick(Struct):
    client_id: Text


class Rename(Struct):
    client_id: Text
    name: Text

    def __post_init__(self) -> None:
        self.name = read_name(self.name)


class Door(Struct):
    open: bool


def read_words(words: list[str | Entry]) -> list[Entry]:
    entries = []
    for position, item in enumerate(words):
        word, clue = (item, None) if isinstance(item, str) else (item.word, item.clue)
        try:
            entries.append(make_entry(word, clue))
        except UnplayableError as error:
            raise invalid(f"words[{position}]", str(error)) from None
    return entries


def read_fields(data: object, shape: type[Fields]) -> Fields:
    """Fields that a command does not have are ignored, so newer scripts work on this server."""
    if not isinstance(data, dict | None):
        raise invalid("data", "a command takes one JSON object")
    try:
        return convert(data or {}, shape)
    except UnicodeError:
        raise invalid("data", "the text is not valid Unicode") from None
    except ValidationError as error:
        problem, _, path = str(error).partition(" - at `$.")
        field = path.rstrip("`")
        if missing := re.fullmatch(r"Object missing required field `(\w+)`", problem):
            raise invalid(f"{field}.{missing[1]}".lstrip("."), "this field is required") from None
        problem = excerpt(problem.replace("`", ""))
        raise invalid(field or "data", problem[0].lower() + problem[1:]) from None
