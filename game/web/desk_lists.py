"""The routes of a desk's word lists."""

from functools import partial
from typing import Annotated, Any

from flask import Blueprint, Response
from msgspec import UNSET, Meta, Struct, UnsetType

from game.desk import lists, media
from game.desk.desk_store import OpenDesk, desk_id_in
from game.desk.model import Accents, Articles, Id
from game.service.commands.fields import Text, WordList, read_fields
from game.web.desk_requests import desks, edit, ok, own_desk, sent
from game.web.running import http_caller, running
from game.words.units import units_of

list_api = Blueprint("lists", __name__)


class NewList(Struct, dict=True):
    title: Text
    words: WordList
    language: Text | None = None
    accents: Accents = "nearly"
    articles: Articles = "nearly"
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
    accents: Accents | None = None
    articles: Articles | None = None
    revision: int | None = None

    def __post_init__(self) -> None:
        if self.title is not None:
            self.title = lists.read_title(self.title)
        if self.language is not UNSET:
            self.language = lists.read_language(self.language)
        self.packed = lists.pack_words(self.words) if self.words else None


class Copy(Struct):
    title: Text | None = None


class Answer(Struct):
    word: Text
    answer: Text


class Address(Struct):
    id: Id


@list_api.post("/api/desk/lists")
def add_list() -> Response:
    desk_id, new = own_desk().id, sent(NewList)
    media.bring(desks().desk_store, desk_id, new.packed.entries)

    def add(opened: OpenDesk) -> dict[str, Any]:
        twin = lists.twin(opened, new.title, new.packed) if new.once else None
        return _saved(opened, twin or _add(opened, new))

    return ok(**edit(desk_id, add))


@list_api.get("/api/desk/lists/<list_id>")
def show_list(list_id: str) -> Response:
    return ok(**_whole(own_desk(), list_id))


@list_api.put("/api/desk/lists/<list_id>")
def change_list(list_id: str) -> Response:
    opened = own_desk()
    lists.card(opened, list_id)
    changes = sent(ListChanges)
    if words := changes.packed:
        media.bring(desks().desk_store, opened.id, words.entries)
        before = lists.load(opened, list_id).words
        is_word = running().rooms.facilities.words.dictionary.__contains__
        changes.packed = running().worker.run(partial(words.as_edit_of, before, is_word))

    def change(opened: OpenDesk) -> dict[str, Any]:
        kept = lists.card(opened, list_id)
        lists.require_revision(kept, changes.revision)
        language = kept.language if changes.language is UNSET else changes.language
        lists.replace(opened, list_id, changes.title or kept.title, language, changes.packed)
        kept.accents = changes.accents or kept.accents
        kept.articles = changes.articles or kept.articles
        return _saved(opened, list_id)

    return ok(**edit(opened.id, change))


@list_api.post("/api/desk/lists/<list_id>/also")
def add_answer(list_id: str) -> Response:
    opened = own_desk()
    lists.card(opened, list_id)
    new = sent(Answer)

    def add(opened: OpenDesk) -> dict[str, Any]:
        lists.add_answer(opened, list_id, new.word, new.answer)
        return _saved(opened, list_id)

    return ok(**edit(opened.id, add))


@list_api.post("/api/desk/lists/<list_id>/copy")
def copy_list(list_id: str) -> Response:
    desk_id, title = own_desk().id, sent(Copy).title

    def copy(opened: OpenDesk) -> dict[str, Any]:
        kept = lists.card(opened, list_id)
        name = kept.title if title is None else lists.read_title(title)
        copy_id = lists.add(opened, name, kept.language, lists.packed(opened, list_id))
        made = lists.card(opened, copy_id)
        made.accents, made.articles = kept.accents, kept.articles
        return _saved(opened, copy_id)

    return ok(**edit(desk_id, copy))


@list_api.delete("/api/desk/lists/<list_id>")
def delete_list(list_id: str) -> Response:
    """Only its files wait for an Undo: the reply has the rest of what `restore` needs."""
    desk_id = own_desk().id

    def delete(opened: OpenDesk) -> dict[str, Any]:
        deleted = _whole(opened, list_id)
        lists.delete(opened, list_id)
        return deleted

    deleted = edit(desk_id, delete)
    media.sweep(desks().desk_store, desk_id)
    desks().desk_store.store.scrub()
    return ok(list=deleted)


@list_api.post("/api/desk/lists/<list_id>/restore")
def restore_list(list_id: str) -> Response:
    desk_id, old = own_desk().id, sent(DeletedList)
    read_fields({"id": list_id}, Address)

    def restore(opened: OpenDesk) -> dict[str, Any]:
        if list_id not in opened.desk.lists:
            kept = lists.card(opened, _add(opened, old, list_id))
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


def _add(opened: OpenDesk, new: NewList, list_id: str | None = None) -> str:
    list_id = lists.add(opened, new.title, new.language, new.packed, list_id)
    kept = lists.card(opened, list_id)
    kept.accents, kept.articles = new.accents, new.articles
    return list_id


def _saved(opened: OpenDesk, list_id: str) -> dict[str, Any]:
    return {"id": list_id, "revision": lists.card(opened, list_id).revision}


def _whole(opened: OpenDesk, list_id: str) -> dict[str, Any]:
    words = lists.load(opened, list_id).words
    units = [{"title": title, "count": count} for title, count in units_of(words).items()]
    return {**lists.describe(list_id, lists.card(opened, list_id)), "units": units, "words": words}
