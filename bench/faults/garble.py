"""Commands that are certain to be malformed, in as many ways as can be thought of."""

import json
from collections.abc import Callable
from random import Random

from bench.faults.clients import Command

Spoiler = Callable[[Random], str]  # gives a bad value for a field, as JSON text

_NUMBERS = ("-1", "301.5", "1e400", "-1e400", "NaN", "9" * 30, "9" * 400, "9" * 5000)
_CONTAINERS = ("[[]]", "[1]", '{"a":{}}', '[{"word":7}]', '{"_placeholder":true,"num":0}')
_CHARACTERS = "aZ7 é\u0301ßЖ字🙂\u202e\x00\n\x1e\ud83d<>\"'%{}\\"


def _text(rng: Random, shortest: int = 1, longest: int = 30) -> str:
    return "".join(rng.choices(_CHARACTERS, k=rng.randint(shortest, longest)))


def _container(rng: Random) -> str:
    depth = rng.choice((2, 50, 900, 3000))
    return rng.choice((*_CONTAINERS, "[" * depth + "]" * depth))


def _not_text(rng: Random) -> str:
    return rng.choice((rng.choice(_NUMBERS), "true", _container(rng)))


def _not_a_choice(rng: Random) -> str:
    """Wrong for a flag, for a number in a range and for one of a few names alike."""
    return rng.choice((rng.choice(_NUMBERS), json.dumps(f"?{_text(rng)}"), _container(rng)))


def _not_whole(rng: Random) -> str:
    return rng.choice(("1.5", "NaN", "true", json.dumps(_text(rng)), _container(rng)))


def _bad_text(rng: Random) -> str:
    too_long = json.dumps(_text(rng) + "x" * rng.choice((301, 2001, 20_000)))
    return rng.choice((_not_text(rng), too_long, '""', '" \\u200b\\ud83d\\u0000"'))


def _bad_words(rng: Random) -> str:
    clue = f'[{{"word":"cat","clue":"{"x" * 301}"}}]'
    too_many = json.dumps(["ab"] * 5001) if rng.random() < 0.1 else "[]"
    extra = f'[{{"word":"cat","{rng.choice(("note", "also"))}":{rng.choice(_NUMBERS)}}}]'
    one_bad = f'["cat",{_bad_text(rng)}]'
    return rng.choice((_not_text(rng), one_bad, '["12"]', clue, extra, too_many))


def _bad_option(rng: Random) -> str:
    """For text that may be empty, or is cut to length."""
    return rng.choice((_not_text(rng), json.dumps("x" * rng.choice((2001, 20_000)))))


def _bad_ids(rng: Random) -> str:
    return rng.choice((_not_text(rng), '"p1"', f"[{_bad_text(rng)}]", json.dumps(["p1"] * 1000)))


_SETTINGS = (
    "game wordlist scene rounds max_strikes accents clues lives min_length teams turn_seconds "
    "break_seconds load_seconds bot_delay_ms chat colour mode minutes days heats close_door "
    "language articles challenges ends"
)
# For each field: a good value, and a way to spoil it.
_NAME, _TURN = ('"Zoe"', _bad_text), ("null", _not_whole)
_FLAG, _ID = ("true", _not_a_choice), ('"p1"', _bad_text)
_OPTION, _KEY = ("null", _bad_option), ("null", _bad_text)
_LIST = {"words": ('["cat"]', _bad_words), "title": _OPTION, "list_id": _OPTION}
_FIELDS: dict[str, dict[str, tuple[str, Spoiler]]] = {
    "create": {
        "name": _NAME,
        "role": ('"player"', _not_a_choice),
        "settings": ("{}", lambda rng: f'{{"rounds":{_not_a_choice(rng)}}}'),
        "autoload": _FLAG,
        **_LIST,
        "desk": _KEY,
        "class_id": _OPTION,
        "password": _OPTION,
    },
    "join": {
        "name": _NAME,
        "token": _KEY,
        "autoload": _FLAG,
        "pin": _KEY,
        "request_id": ("null", _bad_option),
    },
    "watch": {"code": ('"AAAAAA"', _bad_text), "token": _OPTION, "board": _KEY},
    "sync": {"version": ("1", _not_whole)},
    "words": {**_LIST, "language": _OPTION},
    "desk": {"desk": ('"key"', _bad_text), "class_id": _OPTION, "list_id": _OPTION},
    "add_bot": {"level": ('"easy"', _not_a_choice)},
    "ready": {"ready": _FLAG},
    "start": {"force": _FLAG},
    "replay": {"on": _FLAG},
    "loading": {"progress": ("50", _not_a_choice), "failed": _FLAG},
    "letter": {"letter": ('"e"', _bad_text), "turn": _TURN},
    "guess": {"word": ('"cat"', _bad_text), "turn": _TURN},
    "set_word": {"word": ('"cat"', _bad_text), "clue": _OPTION, "turn": _TURN},
    "challenge": {"turn": _TURN},
    "skip": {"turn": _TURN},
    "resolve": {"turn": _TURN},
    "chat": {"text": ('"hello"', _bad_text)},
    "kick": {"client_id": _ID, "client_ids": ("[]", _bad_ids), "away": ("false", _not_a_choice)},
    "set_team": {"client_id": _ID, "team": ("1", _not_a_choice)},
    "rename": {"client_id": _ID, "name": _NAME},
    "door": {"open": _FLAG},
    "admit": {"id": _ID, "allow": _FLAG},
    "go_to": {"number": ("1", _not_whole)},
    "draft": {"word": ('"cat"', _not_text), "number": _TURN},
    "extra_time": {"client_id": _ID, "minutes": ("1", _not_a_choice)},
    "accept": {"word": ('"cat"', _not_text), "answer": ('"kat"', _not_text)},
    "late_sitting": {"test": ("null", _not_text)},
    "practise": {"test": ("null", _not_text)},
}
_GHOST_LETTER = _FIELDS["letter"] | {"end": ('"left"', _not_a_choice)}
_WITHOUT_FIELDS = (
    "state leave reset finish next_round pause resume reloading clear_watchers shuffle_teams pins "
    "review voters here hand_in fallbacks knocks release marks marking"
)
COMMANDS = [*_FIELDS, "settings", *_WITHOUT_FIELDS.split()]


def garbled_command(rng: Random, code: str, game: str) -> Command:
    kind = rng.random()
    if kind < 0.1:
        odd = ("connect", "disconnect", "message", "*", "command", "LETTER", f"?{_text(rng)}")
        return rng.choice(odd), "{}"
    if kind < 0.2:
        not_an_object = (json.dumps(_text(rng)), *_NUMBERS, "false", "[]", "[{}]", "{},{}")
        return rng.choice(COMMANDS), rng.choice(not_an_object)
    if kind < 0.35:
        setting = rng.choice((*_SETTINGS.split(), _text(rng)))
        return "settings", f'{{"scene":"rocket",{json.dumps(setting)}:{_not_a_choice(rng)}}}'
    name = rng.choice(list(_FIELDS))
    fields = _GHOST_LETTER if (name, game) == ("letter", "ghost") else _FIELDS[name]
    spoiled = rng.choice(list(fields))
    values = {"code": json.dumps(code)} | {
        field: spoil(rng) if field == spoiled else good for field, (good, spoil) in fields.items()
    }
    data = "{" + ",".join(f'"{field}":{value}' for field, value in values.items()) + "}"
    return name, data[: rng.randrange(1, len(data))] if kind < 0.45 else data
