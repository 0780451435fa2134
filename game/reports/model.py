"""What each student made of each word in one match. Rooms write it, and desks keep it."""

from typing import Literal

from msgspec import Struct

from game.words.entries import Entry

Result = Literal["knew", "helped", "missed"]
RESULTS: tuple[Result, ...] = ("knew", "helped", "missed")  # desks store positions in this


class Attempt(Struct, array_like=True):
    word: str
    result: Result
    at: float
    wrong: list[str] = []  # the words typed


class Sitting(Struct, omit_defaults=True):
    client_id: str
    name: str
    team: int | None = None
    points: int = 0
    attempts: list[Attempt] = []  # oldest first
    student_id: str | None = None  # who they are in a desk's class


class Report(Struct, omit_defaults=True):
    id: str  # the same at every reading of one match, and different for every other
    mode: str
    at: float  # when the match began
    list_id: str | None = None  # a desk's list, or else a bundled one
    title: str | None = None
    language: str | None = None
    words: list[Entry] = []
    students: list[Sitting] = []  # people only, with those who have left
