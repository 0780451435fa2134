"""Each request's language, and text worded in it."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import quote, urlencode

from flask import Flask, Response, abort, g, request

from game.phrases import Phrase
from game.refusals import RefusalError
from game.web.assets import asset
from game.web.catalogues import ENGLISH, LANGUAGES, Translator, read_catalogue
from game.web.running import running

_COOKIE = "wordroom_language"
_A_YEAR = 365 * 24 * 60 * 60

_translators = {ENGLISH.language: ENGLISH}


def speak_languages(app: Flask) -> None:
    app.jinja_env.globals.update(
        _=gettext,
        ngettext=ngettext,
        word_phrase=word_phrase,
        translator=translator,
        languages=LANGUAGES,
        link_in=_link_in,
    )
    app.add_url_rule("/locales/<release>/<language>/<audience>.js", "catalogue", _send_catalogue)
    app.after_request(_remember_choice)


def translator() -> Translator:
    """For the language in `?lang=`, or else the one last chosen, or else the browser's."""
    if "translator" not in g:
        asked = [request.args.get("lang", ""), request.cookies.get(_COOKIE, "")]
        asked += [tag for tag, quality in request.accept_languages if quality > 0]
        g.translator = _translator_for(next(filter(None, map(_spoken, asked)), ENGLISH.language))
    chosen: Translator = g.translator
    return chosen


def gettext(key: str, /, **args: Any) -> str:
    return translator().text(key, **args)


def ngettext(one: str, many: str, count: int, /, **args: Any) -> str:
    return gettext(one if count == 1 else many, count=count, **args)


def word_phrase(said: Phrase | dict[str, Any]) -> str:
    """A phrase in the request's language. It may be in its shape on the wire."""
    return translator().word(said if isinstance(said, Phrase) else Phrase(**said))


def _spoken(tag: str) -> str | None:
    """`es-MX` is served by `es`."""
    language = re.split("[-_]", tag.lower())[0]
    return language if language in LANGUAGES else None


def _translator_for(language: str) -> Translator:
    if language not in _translators:
        # With every worker busy it is read on the spot, since the error page needs it too.
        with suppress(RefusalError):
            running().worker.run(lambda: read_catalogue(language))
        _translators[language] = read_catalogue(language)
    return _translators[language]


def _send_catalogue(release: str, language: str, audience: str) -> Response:
    if language not in LANGUAGES:
        abort(404)
    script = _translator_for(language).scripts.get(audience) or abort(404)
    return asset(f"locales/{language}/{audience}.js", script, release)


def _link_in(language: str) -> str:
    """The address of this page in another language."""
    query = urlencode(request.args.to_dict() | {"lang": language})
    return f"{request.script_root}{quote(request.path)}?{query}"


def _remember_choice(response: Response) -> Response:
    language = _spoken(request.args.get("lang", ""))
    if language and response.mimetype == "text/html":
        path = request.script_root or "/"
        response.set_cookie(_COOKIE, language, _A_YEAR, path=path, httponly=True, samesite="Lax")
    return response
