"""Chat."""

from game.payloads import Payload, notice
from game.refusals import RefusalError, invalid
from game.room.model import Room, Seat
from game.words.filter import is_rude
from game.words.text import tidy

LONGEST_CHAT = 300


def say(room: Room, seat: Seat, typed: str) -> list[Payload]:
    text = tidy(typed)
    if not 1 <= len(text) <= LONGEST_CHAT:
        raise invalid("text", f"must have 1 to {LONGEST_CHAT} characters")
    if is_rude(text):
        raise invalid("text", "please keep it fit for a classroom")
    if not room.settings["chat"]:
        raise RefusalError("not_allowed", "Chat is switched off in this room.")
    return [notice("chat", f"{seat.name}: {text}", seat.id)]
