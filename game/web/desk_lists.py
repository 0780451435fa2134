"""The routes of a desk's word lists."""

from typing import Annotated, Any

from flask import Blueprint, Response
from msgspec import UNSET, Meta, Struct, UnsetType

from game.desk import lists
from game.desk.desk_store import OpenDesk, desk_id_in
from game.desk.model import Id
from game.service.commands.fields import Text, WordList, read_fields
from game.web.desk_requests import desks, edit, ok, own_desk, sent
from game.web.running import http_caller

list_api = Blueprint("lists", __name__)


class NewList(Struct, dict=True):
    title: Text
    words: WordList
    language: Text | None = None
    once: bool = False

    def __post_init__(self) -> None:
        self.title, self.language = lists.read_title(self.title), lists.read_language(self.language)
        self.packed = lists.pack_words(self.words, forgiving=self.once)


class DeletedList(NewList):
    once: bool = True
    revision: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    share: Text | None = None


class ListChanges(Struct, dict=True):
    title: Text | None = None
    words: WordList | None = None
    language: Text | UnsetType | None = UNSET  # null clears it
    revision: int | None = None

    def __post_init__(self) -> None:
        if self.title is not None:
            self.title = lists.read_title(self.title)
        if self.language is not UNSET:
            self.language = lists.read_language(self.language)
        self.packed = lists.pack_words(self.words) if self.words else None


class Copy(Struct):
    title: Text | None = None


class Address(Struct):
    id: Id


@list_api.post("/api/desk/lists")
def add_list() -> Response:
    desk_id, new = own_desk().id, sent(NewList)

    def add(opened: OpenDesk) -> dict[str, Any]:
        twin = lists.twin(opened, new.title, new.packed) if new.once else None
        return _saved(opened, twin or lists.add(opened, new.title, new.language, new.packed))

    return ok(**edit(desk_id, add))


@list_api.get("/api/desk/lists/<list_id>")
def show_list(list_id: str) -> Response:
    return ok(**_whole(own_desk(), list_id))


@list_api.put("/api/desk/lists/<list_id>")
def change_list(list_id: str) -> Response:
    opened = own_desk()
    lists.card(opened, list_id)
    changes = sent(ListChanges)

    def change(opened: OpenDesk) -> dict[str, Any]:
        kept = lists.card(opened, list_id)
        lists.require_revision(kept, changes.revision)
        language = kept.language if changes.language is UNSET else changes.language
        lists.replace(opened, list_id, changes.title or kept.title, language, changes.packed)
        return _saved(opened, list_id)

    return ok(**edit(opened.id, change))


@list_api.post("/api/desk/lists/<list_id>/copy")
def copy_list(list_id: str) -> Response:
    desk_id, title = own_desk().id, sent(Copy).title

    def copy(opened: OpenDesk) -> dict[str, Any]:
        kept = lists.card(opened, list_id)
        name = kept.title if title is None else lists.read_title(title)
        return _saved(opened, lists.add(opened, name, kept.language, lists.packed(opened, list_id)))

    return ok(**edit(desk_id, copy))


@list_api.delete("/api/desk/lists/<list_id>")
def delete_list(list_id: str) -> Response:
    """Nothing is kept for Undo: the reply has all that `restore` needs."""

    def delete(opened: OpenDesk) -> dict[str, Any]:
        deleted = _whole(opened, list_id)
        lists.delete(opened, list_id)
        return deleted

    deleted = edit(own_desk().id, delete)
    desks().desk_store.store.scrub()
    return ok(list=deleted)


@list_api.post("/api/desk/lists/<list_id>/restore")
def restore_list(list_id: str) -> Response:
    desk_id, old = own_desk().id, sent(DeletedList)
    read_fields({"id": list_id}, Address)

    def restore(opened: OpenDesk) -> dict[str, Any]:
        if list_id not in opened.desk.lists:
            lists.add(opened, old.title, old.language, old.packed, list_id)
            kept = lists.card(opened, list_id)
            kept.revision = max(old.revision, 1)  # so that a stale tab is still stale
            kept.share = old.share if desk_id_in(old.share or "") == desk_id else None
        return _saved(opened, list_id)

    return ok(**edit(desk_id, restore))


@list_api.post("/api/desk/lists/<list_id>/share")
def share_list(list_id: str) -> Response:
    return ok(share=edit(own_desk().id, lambda opened: lists.share(opened, list_id)))


@list_api.delete("/api/desk/lists/<list_id>/share")
def withdraw_list(list_id: str) -> Response:
    def withdraw(opened: OpenDesk) -> None:
        lists.card(opened, list_id).share = None

    edit(own_desk().id, withdraw)
    return ok()


@list_api.get("/api/shared-list")
def show_shared_list() -> Response:
    caller, desk_store = http_caller(), desks().desk_store
    desk_store.quotas.count_request(caller.address)
    return ok(**lists.shared(desk_store, caller.token or "")._asdict())


def _saved(opened: OpenDesk, list_id: str) -> dict[str, Any]:
    return {"id": list_id, "revision": lists.card(opened, list_id).revision}


def _whole(opened: OpenDesk, list_id: str) -> dict[str, Any]:
    words = lists.load(opened, list_id).words
    return {**lists.describe(list_id, lists.card(opened, list_id)), "words": words}
