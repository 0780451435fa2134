"""Static files, compressed once and cached until any of them changes."""

import gzip
import hashlib
import mimetypes
from functools import cache
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request

from game.paths import STATIC

_A_YEAR = 365 * 24 * 60 * 60
# Not left to `mimetypes`: on Windows it asks the registry, which may call a script plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def serve_assets(app: Flask) -> None:
    """Serve /static/RELEASE/NAME. With the release in the path, modules' imports carry it too."""
    files = {p.relative_to(STATIC).as_posix(): p for p in sorted(STATIC.rglob("*")) if p.is_file()}
    digest = hashlib.sha256()
    for path in files.values():
        digest.update(path.read_bytes())
    current = digest.hexdigest()[:10]

    @app.url_defaults
    def add_release(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            values["release"] = current

    @app.get("/static/<release>/<path:filename>", endpoint="static")
    def send(release: str, filename: str) -> Response:
        path = files.get(filename) or abort(404)
        compress = request.accept_encodings["gzip"] > 0
        response = Response(
            _compressed(path) if compress else path.read_bytes(),
            mimetype=_TYPES.get(path.suffix) or mimetypes.guess_type(path.name)[0] or "text/plain",
            headers={"Content-Encoding": "gzip"} if compress else {},
        )
        response.vary.add("Accept-Encoding")
        # A page from before an upgrade still gets its files, but they must not stick.
        keep = f"public, max-age={_A_YEAR}, immutable" if release == current else "no-cache"
        response.headers["Cache-Control"] = keep
        return response


@cache
def _compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=6)
