"""Reading a file or a paste into a word list, for the editor and for scripts."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, Response
from msgspec import to_builtins
from msgspec.structs import asdict
from werkzeug.exceptions import RequestEntityTooLarge

from game.desk.deck_media import keep_media
from game.refusals import RefusalError
from game.rules.language_settings import LANGUAGE_SETTINGS
from game.web.bodies import read_body, read_query, respond
from game.web.desk_requests import desks, own_desk
from game.web.running import http_caller, running
from game.words.entries import (
    LONGEST_CLUE,
    LONGEST_NOTE,
    LONGEST_SENTENCE,
    LONGEST_UNIT,
    LONGEST_WORD,
)
from game.words.languages import LANGUAGES
from game.words.reader import (
    ENCODINGS,
    LARGEST_DECK,
    LARGEST_FILE,
    TOO_LARGE,
    Reading,
    UnreadableError,
    largest_size,
    read_words,
)
from game.words.reader.model import Choices

wordlists = Blueprint("wordlists", __name__)

_ON_OFFER = ("chosen", "sheets", "sections", "table")


@wordlists.post("/api/wordlists/parse")
def parse_wordlist() -> Response:
    body = _file()
    running().dispatcher.count_request(http_caller())
    choices = _choices()
    return respond(running().worker.run(lambda: _reply(_read(body, choices))))


@wordlists.post("/api/desk/parse")
def parse_for_desk() -> Response:
    """The same, but an Anki deck's pictures and sounds go on the desk, and its words name them."""
    desk_id, body, choices = own_desk().id, _file(), _choices()
    with desks().files.turn_of(desk_id):
        reading = desks().files.offload(lambda: _read(body, choices | {"with_media": True}))
        if isinstance(reading, Reading):
            keep_media(desks().desk_store, desk_id, reading, desks().files.offload)
        return respond(desks().files.offload(lambda: _reply(reading)))


@wordlists.app_template_global()
def word_editor_facts() -> dict[str, object]:
    """What the editor offers and checks, so that its page repeats none of it."""
    return {
        "encodings": ENCODINGS,
        "languages": list(LANGUAGES),
        "largest_file": LARGEST_FILE,
        "largest_deck": LARGEST_DECK,
        "longest": {
            "word": LONGEST_WORD,
            "clue": LONGEST_CLUE,
            "note": LONGEST_NOTE,
            "sentence": LONGEST_SENTENCE,
            "unit": LONGEST_UNIT,
        },
        "marking": [each for each in LANGUAGE_SETTINGS if each.name != "language"],
    }


def _file() -> bytes:
    with suppress(RequestEntityTooLarge):
        body = read_body(LARGEST_DECK)
        if len(body) <= largest_size(body):
            return body
    raise RefusalError("too_large", TOO_LARGE)


def _choices() -> dict[str, Any]:
    return asdict(read_query(Choices, lists=["sections"]))


def _read(body: bytes, choices: dict[str, Any]) -> Reading | UnreadableError:
    try:
        return read_words(body, **choices)
    except UnreadableError as error:
        return error


def _reply(reading: Reading | UnreadableError) -> dict[str, Any]:
    if isinstance(reading, UnreadableError):
        refusal = RefusalError("invalid", reading.phrase, reading.choice)
        # Another choice may mend it.
        offered = {name: getattr(reading.reading, name) for name in _ON_OFFER}
        return {**refusal.reply(), **to_builtins(offered)}
    reading.media = []
    reply = {"ok": True, **to_builtins(reading)}
    del reply["media"], reply["asked"]
    return reply
