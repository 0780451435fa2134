"""Why a command was turned down."""

from game.words.text import tidy

HTTP_STATUS = {
    "invalid": 400,
    "bad_token": 401,
    "not_in_room": 401,
    "not_allowed": 403,
    "no_such_room": 404,
    "unknown_command": 404,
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

    def __init__(self, error: str, message: str) -> None:
        super().__init__(message)
        self.error = error
        self.message = message

    def reply(self) -> dict[str, object]:
        return {"ok": False, "error": self.error, "message": self.message}


def invalid(field: str, problem: str) -> RefusalError:
    """Bad input. The message always starts with the field's name."""
    return RefusalError("invalid", f"{excerpt(field)}: {problem}.")


def excerpt(text: str) -> str:
    """As much of a client's text as is useful to repeat in a message."""
    return tidy(text[:60])
