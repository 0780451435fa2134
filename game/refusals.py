"""Why a command was turned down."""

from game.phrases import Phrase, english, phrase
from game.words.text import tidy

HTTP_STATUS = {
    "invalid": 400,
    "bad_token": 401,
    "not_in_room": 401,
    "not_allowed": 403,
    "needs_approval": 403,
    "no_such_room": 404,
    "unknown_command": 404,
    "not_found": 404,
    "conflict": 409,
    "wrong_phase": 409,
    "not_your_turn": 409,
    "stale_turn": 409,
    "already_guessed": 409,
    "settings_locked": 409,
    "name_taken": 409,
    "room_full": 409,
    "too_few_players": 409,
    "not_ready": 409,
    "too_large": 413,
    "rate_limited": 429,
    "internal": 500,
    "unavailable": 503,
}


class RefusalError(Exception):
    """A command that was refused, and so changed nothing."""

    def __init__(self, error: str, why: Phrase, field: str | None = None) -> None:
        self.error, self.phrase, self.field = error, why, field
        self.message = f"{field}: {english(why)}" if field and error == "invalid" else english(why)
        super().__init__(self.message)

    def reply(self) -> dict[str, object]:
        reply = {"ok": False, "error": self.error, "message": self.message, "phrase": self.phrase}
        return reply | {"field": self.field} if self.field else reply


def invalid(field: str, problem: Phrase) -> RefusalError:
    """Bad input. Its message starts with the field's name; its phrase, for players, does not."""
    return RefusalError("invalid", problem, excerpt(field))


def internal_error() -> RefusalError:
    return RefusalError("internal", phrase("Something went wrong on the server."))


def too_large() -> RefusalError:
    return RefusalError("too_large", phrase("That is too large to send."))


def excerpt(text: str) -> str:
    """As much of a client's text as is useful to repeat in a message."""
    return tidy(text[:60])
