"""JSON in and out of HTTP requests, within limits that keep a flood of them from filling memory."""

from collections.abc import Collection, Iterator
from typing import Any

from flask import Response, abort, current_app, g, request

from game.phrases import phrase
from game.refusals import HTTP_STATUS, RefusalError
from game.service.commands.fields import Fields, LongBody, read_fields
from game.transport import codec
from game.words.entries import LARGEST_LIST_JSON
from game.words.reader import LARGEST_FILE

SHORT_BODY = 64 * 1024  # decoded on the event loop, as a socket's message is
LONGEST_LIST_BODY = LARGEST_LIST_JSON + SHORT_BODY
_MOST_BYTES_HELD = 96 * 2**20


def respond(reply: dict[str, Any]) -> Response:
    status = 200 if reply["ok"] else HTTP_STATUS[reply["error"]]
    return Response(codec.encode(reply), status, mimetype="application/json")


def read_body(limit: int = LARGEST_FILE) -> bytes:
    if (length := request.content_length) is not None and length > limit:
        abort(413)
    is_chunked = length is None and "Transfer-Encoding" in request.headers
    _hold(limit if is_chunked else length or 0)
    # Werkzeug cuts a chunked body off at its limit in silence, so its limit is one byte more.
    request.max_content_length = limit + 1
    body = request.get_data(cache=False)
    if len(body) > limit:
        abort(413)
    return body


def json_body(*, may_hold_list: bool = False) -> object:
    """For `read_fields`. The Content-Type is ignored, so that `curl -d` works as it is."""
    body = read_body(LONGEST_LIST_BODY if may_hold_list else LARGEST_FILE)
    if len(body) > SHORT_BODY:
        return LongBody(body, is_oversized=len(body) > LARGEST_FILE)
    return codec.decode(body) if body.strip() else None


def read_query(shape: type[Fields], *, lists: Collection[str] = ()) -> Fields:
    """An empty parameter counts as left out. Those in `lists` are split at their commas."""
    given = {
        name: text.split(",") if name in lists else text
        for name, text in request.args.items()
        if text
    }
    return read_fields(given, shape, strict=False)


def release_body(error: BaseException | None) -> None:
    current_app.extensions["bytes_held"] -= g.pop("bytes_held", 0)


def _hold(size: int) -> None:
    if size <= SHORT_BODY:
        return
    if current_app.extensions["bytes_held"] + size > _MOST_BYTES_HELD:
        why = phrase("The server is busy reading lists. Try again shortly.")
        raise RefusalError("unavailable", why)
    current_app.extensions["bytes_held"] += size
    g.bytes_held = g.get("bytes_held", 0) + size


def download(content: bytes | Iterator[bytes], name: str, mimetype: str) -> Response:
    attachment = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, mimetype=mimetype, headers=attachment)
