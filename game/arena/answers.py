"""What a bot returns, read as a command of the protocol."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from game.words.letters import characters
from game.words.text import tidy

View = dict[str, Any]
# The field that takes the value in `{"guess": "cat"}`. A move with none is `{"skip": True}`.
_MAIN_FIELD = {
    "letter": "letter",
    "guess": "word",
    "set_word": "word",
    "challenge": None,
    "skip": None,
}


class Command(NamedTuple):
    name: str
    fields: dict[str, Any]


def view_of(match: Mapping[str, Any], settings: dict[str, Any]) -> View:
    return {**match, "settings": settings}


def wants_word(view: View) -> bool:
    """Whether the turn is one on which no letter can be played."""
    return bool(view.get("setting") or view.get("challenge"))


def read_answer(answer: object, view: View) -> Command:
    """Raises a `ValueError` that says what is wanted. Whether it is legal is for the rules."""
    if isinstance(answer, str) and (text := tidy(answer)):
        if len(characters(text)) == 1:
            return Command("letter", {"letter": text})
        return Command("set_word" if view.get("setting") else "guess", {"word": text})
    if isinstance(answer, dict) and len(named := answer.keys() & _MAIN_FIELD) == 1:
        (name,) = named
        fields = {key: answer[key] for key in ("end", "clue") if key in answer}
        if main := _MAIN_FIELD[name]:
            return Command(name, {main: answer[name], **fields})
        if answer[name] is True:
            return Command(name, {})
    raise ValueError('It must return a letter or a word, such as "e".')
