"""The routes of a desk's pictures and recordings."""

from flask import Blueprint, Response, request
from werkzeug import Response as BaseResponse
from werkzeug.exceptions import RequestEntityTooLarge

from game.desk import media
from game.desk.model import DAY, MEGABYTE, not_found, over_limit
from game.phrases import phrase
from game.web.bodies import read_body
from game.web.desk_requests import desks, edit, ok, own_desk

media_api = Blueprint("media", __name__)


@media_api.post("/api/desk/media")
def add_file() -> Response:
    desk_id = own_desk().id
    try:
        data = read_body(media.LARGEST_FILE)
    except RequestEntityTooLarge:
        limit = media.LARGEST_FILE // MEGABYTE
        why = phrase("A picture or a recording has at most {limit} MB.", limit=limit)
        raise over_limit(why) from None
    with desks().files.turn_of(desk_id):
        file = desks().files.offload(lambda: media.read_file(data))
    return ok(id=edit(desk_id, lambda opened: media.add(opened, [file]))[0])


@media_api.get("/api/media/<file_id>")
def show_file(file_id: str) -> BaseResponse:
    """The id is all that a student's page has, and it cannot be guessed."""
    if not (file := media.find(desks().desk_store, file_id)):
        raise not_found(phrase("There is no such picture or recording."))
    response = Response(file.data, mimetype=file.type)
    response.headers["Cache-Control"] = f"private, max-age={7 * DAY}, immutable"
    # Safari plays only what it can fetch in ranges.
    return response.make_conditional(request, accept_ranges=True, complete_length=len(file.data))
