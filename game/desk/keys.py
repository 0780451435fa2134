"""A desk's keys: which one a secret is, and whether it has been left idle for too long."""

import hmac

from game.desk.model import MOST_KEYS, Desk, Key, new_id, not_found
from game.phrases import phrase
from game.refusals import RefusalError
from game.room.access import digest

IDLE_SECONDS = 60 * 60
NOTED_EVERY_SECONDS = 60  # so that a page's many requests are one write


class LockedError(RefusalError):
    def __init__(self) -> None:
        why = phrase("This browser left the desk alone for an hour, so it has been locked here.")
        super().__init__("bad_token", why, "locked")


def find(desk: Desk, secret: str) -> str | None:
    """The id of the key that this is."""
    wanted = digest(secret)
    return next(
        (id_ for id_, key in desk.keys.items() if hmac.compare_digest(key.hash, wanted)), None
    )


def is_locked(key: Key, now: float) -> bool:
    return key.locks and now - key.used_at > IDLE_SECONDS


def add(desk: Desk, key: Key) -> str:
    """Past the limit, the browser that has gone longest unused gives way, or else such a link."""
    if len(desk.keys) >= MOST_KEYS:
        spare = min(desk.keys, key=lambda id_: (not desk.keys[id_].browser, desk.keys[id_].used_at))
        del desk.keys[spare]
    desk.keys[key_id := new_id()] = key
    return key_id


def withdraw(desk: Desk, key_id: str) -> None:
    if key_id not in desk.keys:
        raise not_found(phrase("This desk has no such key."))
    if len(desk.keys) == 1:
        why = phrase("That is the desk’s only key. Make a link first, and keep it.")
        raise RefusalError("conflict", why)
    del desk.keys[key_id]
