"""The routes of a desk's keys, and the ways by which a browser gets one or gets it back.

A page keeps its key in storage that Safari may clear. So the server also sets it as a cookie,
which no route reads but those that give the key back or forget it.
"""

from contextlib import suppress

from flask import Blueprint, Response, request
from msgspec import DecodeError, Struct

from game.desk import keys
from game.desk.desk_store import NoDeskError, OpenDesk, desk_id_in, new_secret
from game.desk.model import DAY, Key
from game.phrases import phrase
from game.refusals import RefusalError
from game.room.access import digest
from game.service.commands.fields import Text
from game.storage.migrations.desks_to_3 import FIRST_KEY
from game.web.config import ThisComputer
from game.web.desk_requests import desks, edit, ok, own_desk, sent
from game.web.running import http_caller, running

key_api = Blueprint("keys", __name__, url_prefix="/api/desk")

# With the desk's id after it: cookies ignore the port, and a computer may run two servers.
_COOKIE = "wordroom_desk_"
_COOKIE_SECONDS = 400 * DAY  # the longest that browsers allow
_MOST_COOKIES = 5
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = {"Windows": "Windows", "CrOS": "ChromeOS", "Android": "Android", "iPhone": "iPhone"}
_SYSTEMS |= {"iPad": "iPad", "Mac": "Mac", "Linux": "Linux"}


class Browser(Struct):
    is_own: bool | None = None  # with None, a key stays as it is, and a new one locks
    is_shared: bool = False  # then nothing outlasts the tab
    spends_link: bool = False  # nobody else has seen it


class Recall(Struct):
    password: Text | None = None


class Ticket(Struct):
    ticket: Text


@key_api.get("/keys")
def list_keys() -> Response:
    opened = own_desk()
    rows = [
        {"id": id_, "browser": key.browser, "made_at": key.made_at, "used_at": key.used_at}
        | {"locks": key.locks, "is_this": id_ == opened.key_id}
        for id_, key in opened.desk.keys.items()
    ]
    return ok(keys=rows)


@key_api.post("/keys")
def make_link() -> Response:
    desk_id = own_desk().id
    secret = new_secret(desk_id)
    key_id = edit(desk_id, lambda opened: keys.add(opened.desk, _new_key(secret, opened)))
    return ok(id=key_id, key=secret)


@key_api.delete("/keys/<key_id>")
def withdraw_key(key_id: str) -> Response:
    edit(own_desk().id, lambda opened: keys.withdraw(opened.desk, key_id))
    return ok()


@key_api.post("/browser")
def keep_in_browser() -> Response:
    """A link is exchanged for a key of the browser's own, which can be withdrawn by itself."""
    opened, wishes = own_desk(), sent(Browser)
    is_link = not opened.desk.keys[opened.key_id].browser
    secret = new_secret(opened.id) if is_link else http_caller().token or ""

    def keep(now: OpenDesk) -> bool:
        if opened.key_id not in now.desk.keys:
            raise NoDeskError
        key_id = keys.add(now.desk, _new_key(secret, now, _browser())) if is_link else opened.key_id
        if is_link and wishes.spends_link:
            now.desk.keys.pop(opened.key_id, None)
        key = now.desk.keys[key_id]
        key.locks = key.locks if wishes.is_own is None else not wishes.is_own
        return key.locks

    locks = edit(opened.id, keep)
    return _remembering(ok(key=secret, locks=locks), None if wishes.is_shared else secret)


@key_api.delete("/browser")
def forget_browser() -> Response:
    """Its last key stays, unknown to anyone, so that the desk can still be given back."""
    for secret in filter(None, {http_caller().token, *_cookies().values()}):

        def forget(opened: OpenDesk, secret: str = secret) -> None:
            key = opened.desk.keys.get(key_id := keys.find(opened.desk, secret) or "")
            if key and key.browser and len(opened.desk.keys) > 1:
                del opened.desk.keys[key_id]
            elif key and key.browser:
                key.hash = digest(new_secret(opened.id))

        with suppress(NoDeskError):
            desks().desk_store.edit(desk_id_in(secret), forget)
    return _remembering(ok(), None)


@key_api.post("/browser/recall")
def recall() -> Response:
    """The key in this browser's cookie. One that has locked needs the teachers' password."""
    caller, desk_store, password = http_caller(), desks().desk_store, sent(Recall).password
    has_password = bool(running().config.host_password)
    if _cookies():
        desk_store.quotas.count_request(caller.address)
    if unlocks := has_password and password is not None:
        desk_store.quotas.require_password(password, caller.address)
    for secret in _cookies().values():
        try:
            opened = desk_store.unlock(secret, even_locked=unlocks)
        except keys.LockedError:
            return ok(key=None, locked={"desk": desk_id_in(secret), "has_password": has_password})
        except NoDeskError:
            continue
        return _remembering(ok(key=secret, locks=opened.desk.keys[opened.key_id].locks), secret)
    return ok(key=None)


@key_api.post("/ticket")
def redeem_ticket() -> Response:
    """Gives a link to this computer's own desk."""
    computer, desk_store = running().config.this_computer, desks().desk_store
    desk_store.quotas.count_request(http_caller().address)
    if not computer or not computer.redeem(sent(Ticket).ticket):
        why = phrase("That link has been used, or is too old. Start Wordroom again for a new one.")
        raise RefusalError("bad_token", why)
    if not (desk_id := _desk_of(computer)):
        secret = desk_store.create()
        computer.desk_id = desk_id_in(secret)
        return ok(key=secret)
    secret, computer.desk_id = new_secret(desk_id), desk_id
    edit(desk_id, lambda opened: keys.add(opened.desk, _new_key(secret, opened)))
    return ok(key=secret)


def _desk_of(computer: ThisComputer) -> str | None:
    """Until it has work of its own, it takes up the browser's desk, or at first an upgraded one."""
    desk_store, known = desks().desk_store, [computer.desk_id]
    for secret in filter(None, (http_caller().token, *_cookies().values())):
        with suppress(NoDeskError):
            known.append(desk_store.unlock(secret, even_locked=True).id)
    found = [each for each in map(_read, known) if each]
    if in_use := [each for each in found if not each.desk.is_empty]:
        return in_use[0].id
    inherited = None if computer.desk_id else _only_upgraded_desk()
    return inherited or next((each.id for each in found), None)


def _only_upgraded_desk() -> str | None:
    """Never a newer one: any student can make a desk, and would keep a key to it."""
    every = filter(None, map(_read, desks().desk_store.desk_ids()))
    upgraded = [each.id for each in every if FIRST_KEY in each.desk.keys and not each.desk.is_empty]
    return upgraded[0] if len(upgraded) == 1 else None


def _read(desk_id: str) -> OpenDesk | None:
    with suppress(RefusalError, DecodeError):
        return desks().desk_store.read(desk_id)
    return None


def _new_key(secret: str, opened: OpenDesk, browser: str | None = None) -> Key:
    return Key(digest(secret), opened.now, opened.now, browser, locks=browser is not None)


def _browser() -> str:
    agent = request.headers.get("User-Agent", "")
    named = [
        next((name for sign, name in signs.items() if sign in agent), "?")
        for signs in (_BROWSERS, _SYSTEMS)
    ]
    return " · ".join(named)


def _cookies() -> dict[str, str]:
    ours = [pair for pair in request.cookies.items() if pair[0].startswith(_COOKIE)]
    return dict(ours[:_MOST_COOKIES])


def _remembering(response: Response, secret: str | None) -> Response:
    """In place of any other desk of this server's."""
    path = f"{request.script_root}/api/desk"
    for name, earlier in _cookies().items():
        if earlier != secret and _read(desk_id_in(earlier)):
            response.delete_cookie(name, path=path)
    if secret:
        name, is_secure = _COOKIE + desk_id_in(secret), request.is_secure
        response.set_cookie(
            name,
            secret,
            _COOKIE_SECONDS,
            path=path,
            secure=is_secure,
            httponly=True,
            samesite="Strict",
        )
    return response
