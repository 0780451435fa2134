"""The routes of a desk's word lists."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from flask import Blueprint, Response
from msgspec import UNSET, Meta, Struct, UnsetType

from game.desk import lists, media
from game.desk.desk_store import OpenDesk, desk_id_in
from game.desk.model import Accents, Articles, Id, not_found
from game.paths import WORDLISTS
from game.phrases import phrase
from game.room.modes import MODES
from game.rules.drills import ASK
from game.service.commands.fields import Text, WordList, read_fields
from game.web.desk_requests import desks, edit, ok, own_desk, sent
from game.web.paper import printing
from game.web.running import http_caller, running
from game.words import catalog
from game.words.units import unit_rows

_COURSES = {path.stem for path in WORDLISTS.glob("courses/*.txt")}

list_api = Blueprint("lists", __name__)
list_api.register_blueprint(printing)


class NewList(Struct, dict=True):
    title: Text
    words: WordList
    language: Text | None = None
    accents: Accents = "nearly"
    articles: Articles = "nearly"
    once: bool = False
    id: Id | None = None  # chosen by the sender, so that a request can be repeated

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


@list_api.app_template_global()
def ways_to_ask(mode: str) -> tuple[tuple[str, str], ...]:
    return next(each.options for each in MODES[mode].traits.settings if each.name == ASK.name)


@list_api.post("/api/desk/lists")
def add_list() -> Response:
    desk_id, new = own_desk().id, sent(NewList)
    media.bring(desks().desk_store, desk_id, new.packed.entries)

    def add(opened: OpenDesk) -> dict[str, Any]:
        twin = lists.twin(opened, new.title, new.packed) if new.once or new.id else None
        if found := new.id if new.id in opened.desk.lists else twin:
            return _saved(opened, found) | ({"existed": True} if new.id else {})
        return _saved(opened, _add(opened, new, new.id))

    return ok(**edit(desk_id, add))


@list_api.app_template_global()
def courses() -> dict[str, catalog.WordList]:
    """The bundled lists that come in units."""
    shared = running().rooms.facilities.words.lists
    return {key: each for key, each in shared.items() if key in _COURSES}


@list_api.post("/api/desk/courses/<course_id>")
def add_course(course_id: str) -> Response:
    desk_id = own_desk().id
    if not (course := courses().get(course_id)):
        raise not_found(phrase("There is no such course."))
    title = lists.read_title(sent(Copy).title or course.title)
    words = running().worker.run(partial(lists.pack_words, course.entries))

    def add(opened: OpenDesk) -> dict[str, Any]:
        twin = lists.twin(opened, title, words)
        return _saved(opened, twin or lists.add(opened, title, "en", words))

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

    return ok(**_edit_list(opened.id, list_id, change))


@list_api.post("/api/desk/lists/<list_id>/also")
def add_answer(list_id: str) -> Response:
    opened = own_desk()
    lists.card(opened, list_id)
    new = sent(Answer)

    def add(opened: OpenDesk) -> dict[str, Any]:
        lists.add_answer(opened, list_id, new.word, new.answer)
        return _saved(opened, list_id)

    return ok(**_edit_list(opened.id, list_id, add))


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


def follow_list(desk_id: str, list_id: str) -> None:
    """Bring an edit to the rooms that have this list."""
    desk_store = desks().desk_store
    opened = desk_store.read(desk_id)
    kept = lists.to_play(opened, list_id)
    for code in opened.desk.rooms:
        desks().rooms.follow_list(desk_id, code, list_id, kept)
        desk_store.pause()


def _edit_list(
    desk_id: str, list_id: str, change: Callable[[OpenDesk], dict[str, Any]]
) -> dict[str, Any]:
    saved = edit(desk_id, change)
    follow_list(desk_id, list_id)
    return saved


def _add(opened: OpenDesk, new: NewList, list_id: str | None = None) -> str:
    list_id = lists.add(opened, new.title, new.language, new.packed, list_id)
    kept = lists.card(opened, list_id)
    kept.accents, kept.articles = new.accents, new.articles
    return list_id


def _saved(opened: OpenDesk, list_id: str) -> dict[str, Any]:
    return {"id": list_id, "revision": lists.card(opened, list_id).revision}


def _whole(opened: OpenDesk, list_id: str) -> dict[str, Any]:
    words = lists.load(opened, list_id).words
    about = lists.describe(list_id, lists.card(opened, list_id))
    return {**about, "units": unit_rows(words), "words": words}
