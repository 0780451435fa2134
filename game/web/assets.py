"""What browsers may keep until the next release: static files, and the scripts' wordings."""

import hashlib
import mimetypes
import re
from functools import cache
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, current_app, g
from flask_compress import Compress

from game.paths import LOCALES, STATIC
from game.web.scripts import needed_by

_A_YEAR = 365 * 24 * 60 * 60
# Not left to `mimetypes`: on Windows it asks the registry, which may call a script plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# Indentation, and comments that have their lines to themselves: a fifth of what a phone fetches.
_FOR_READERS = re.compile(rb"^ *(?://[^\n]*|/\*(?:(?!\*/).)*\*/$)|^ +", re.MULTILINE | re.DOTALL)
_STYLE_IMPORT = re.compile(rb'^@import "([^"]+)";', re.MULTILINE)


class _CompressedAssets(dict[str, bytes]):
    """Flask-Compress's cache, by `ALGORITHM;ASSET`. A page is no asset, and is never kept."""

    def set(self, key: str, body: bytes) -> None:
        if key.partition(";")[2]:
            self[key] = body


def serve_assets(app: Flask) -> None:
    """Serve /static/RELEASE/NAME. With the release in the path, modules' imports carry it too."""
    app.config.update(
        RELEASE=_release(),
        # Not JSON: replies hold tokens, which the length of a compressed reply could give away.
        COMPRESS_MIMETYPES=["text/html", *_TYPES.values()],
        COMPRESS_ALGORITHM=["gzip"],
        COMPRESS_CACHE_BACKEND=_CompressedAssets,
        COMPRESS_CACHE_KEY=lambda _: g.get("asset", ""),
    )
    Compress(app)
    app.jinja_env.globals["needed_by"] = needed_by

    @app.url_defaults
    def add_release(endpoint: str, values: dict[str, Any]) -> None:
        if app.url_map.is_endpoint_expecting(endpoint, "release"):
            values["release"] = app.config["RELEASE"]

    @app.get("/static/<release>/<path:filename>", endpoint="static")
    def send(release: str, filename: str) -> Response:
        path = _static_files().get(filename) or abort(404)
        is_source = filename.startswith(("js/", "css/"))
        return asset(filename, _for_browsers(path) if is_source else path.read_bytes(), release)


def asset(name: str, body: bytes, release: str) -> Response:
    """One name must always have the same body, which is compressed only the first time."""
    g.asset = name
    mimetype = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "text/plain"
    response = Response(body, mimetype=mimetype)
    # A page from before an upgrade still gets its files, but they must not stick.
    if release == current_app.config["RELEASE"]:
        response.cache_control.max_age = _A_YEAR
        response.cache_control.immutable = True
    else:
        response.cache_control.no_cache = True
    return response


@cache
def _static_files() -> dict[str, Path]:
    files = filter(Path.is_file, sorted(STATIC.rglob("*")))
    return {path.relative_to(STATIC).as_posix(): path for path in files}


@cache
def _release() -> str:
    digest = hashlib.sha256()
    for path in [*_static_files().values(), *sorted(LOCALES.glob("*.po"))]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


@cache
def _for_browsers(path: Path) -> bytes:
    """Lines keep their numbers. Imported styles are written in, which saves round trips."""
    bare = _FOR_READERS.sub(lambda found: b"\n" * found[0].count(b"\n"), path.read_bytes())
    return _STYLE_IMPORT.sub(lambda found: _for_browsers(path.parent / found[1].decode()), bare)
