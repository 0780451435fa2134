"""Each request's language, and text worded in it, from the gettext catalogues in game/locales."""

import gzip
import hashlib
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import msgspec
from flask import Flask, Response, abort, g, request, url_for
from markupsafe import Markup, escape

from game.phrases import Phrase
from game.refusals import RefusalError
from game.web.running import running

LOCALES = Path(__file__).parents[1] / "locales"
ENGLISH = "en"
# Each language by its own name. All but English have a catalogue, CODE.po.
LANGUAGES = {
    ENGLISH: "English",
    "es": "Español",
    "fr": "Français",
    "de": "Deutsch",
    "ar": "العربية",
}

_COOKIE = "wordroom_language"
_A_YEAR = 365 * 24 * 60 * 60
_RIGHT_TO_LEFT_TEXT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_PLURAL_SAMPLES = (*range(200), 1_000_000)  # these reach each of CLDR's categories

Wording = str | dict[str, str]  # a counted entry has a wording for each plural category


@dataclass(frozen=True)
class Translator:
    """One language. It needs no request, so it can go along to work done off the event loop."""

    language: str
    direction: str
    wordings: Mapping[str, Wording]  # a counted entry stands under both of its English forms
    plural_category: Callable[[int], str]
    script: bytes = b""  # the wordings that pages' scripts need, compressed

    def text(self, key: str, /, **args: Any) -> str:
        """With an argument that is markup, the result is markup too, and the rest is escaped."""
        wording = self.wordings.get(key, key)
        if not isinstance(wording, str):
            wording = wording[self.plural_category(args["count"])]
        if any(isinstance(value, Markup) for value in args.values()):
            wording = escape(wording)
        spelled = {name: self._argument(value) for name, value in args.items()}
        return wording.format_map(spelled) if args else wording

    def word(self, said: Phrase) -> str:
        return self.text(said.key, **said.args)

    def _argument(self, value: Any) -> Any:
        if isinstance(value, Phrase):
            return self.word(value)
        if isinstance(value, list):
            comma = "، " if self.direction == "rtl" else ", "
            return comma.join(str(self._argument(item)) for item in value)
        if isinstance(value, dict):  # a phrase or a player, as on the wire
            if "key" in value:
                return self.text(value["key"], **value["args"])
            return self._argument(value.get("name") or self.text("A player"))
        if isinstance(value, str) and (
            self.direction == "rtl" or _RIGHT_TO_LEFT_TEXT.search(value)
        ):
            # An isolate keeps a name from reordering a sentence that runs the other way.
            return "\u2068" + value + "\u2069"
        return value


_translators = {ENGLISH: Translator(ENGLISH, "ltr", {}, lambda count: "other")}


def speak_languages(app: Flask) -> None:
    app.jinja_env.globals.update(
        _=gettext,
        ngettext=ngettext,
        word_phrase=word_phrase,
        translator=translator,
        languages=LANGUAGES,
        link_in=_link_in,
        catalogue_url=_catalogue_url,
    )
    app.add_url_rule("/locales/<edition>/<language>.js", "catalogue", _send_catalogue)
    app.after_request(_remember_choice)


def translator() -> Translator:
    """For the language in `?lang=`, or else the one last chosen, or else the browser's."""
    if "translator" not in g:
        asked = [request.args.get("lang", ""), request.cookies.get(_COOKIE, "")]
        asked += [tag for tag, quality in request.accept_languages if quality > 0]
        g.translator = _translator_for(next(filter(None, map(_spoken, asked)), ENGLISH))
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


@cache
def read_catalogue(language: str) -> Translator:
    """An entry that is empty or fuzzy is left out, and so shows in English."""
    from babel import Locale
    from babel.messages.pofile import read_po

    locale = Locale.parse(language)
    with (LOCALES / f"{language}.po").open("rb") as file:
        catalogue = read_po(file, locale)
    position = c2py(catalogue.plural_expr)
    forms = {locale.plural_form(count): position(count) for count in reversed(_PLURAL_SAMPLES)}
    forms.setdefault("other", catalogue.num_plurals - 1)

    wordings: dict[str, Wording] = {}
    for_scripts: dict[str, Wording] = {}
    for entry in catalogue:
        keys = [entry.id] if isinstance(entry.id, str) else entry.id
        texts = [entry.string] if isinstance(entry.string, str) else entry.string or [""]
        if not entry.id or entry.fuzzy or not all(texts):
            continue
        counted = entry.pluralizable and {name: texts[index] for name, index in forms.items()}
        found = dict.fromkeys(keys, counted or texts[0])
        wordings |= found
        if not all(path.endswith(".html") for path, _ in entry.locations):
            for_scripts |= found
    script = b"window.wordroomCatalogue = " + msgspec.json.encode(for_scripts)
    return Translator(
        language, locale.text_direction, wordings, locale.plural_form, gzip.compress(script)
    )


@cache
def _edition(script: bytes) -> str:
    return hashlib.sha256(gzip.decompress(script)).hexdigest()[:10]


def _catalogue_url() -> str:
    chosen = translator()
    return url_for("catalogue", edition=_edition(chosen.script), language=chosen.language)


def _send_catalogue(edition: str, language: str) -> Response:
    if language == ENGLISH or language not in LANGUAGES:
        abort(404)
    script = _translator_for(language).script
    compress = request.accept_encodings["gzip"] > 0
    response = Response(
        script if compress else gzip.decompress(script),
        mimetype="text/javascript",
        headers={"Content-Encoding": "gzip"} if compress else {},
    )
    response.vary.add("Accept-Encoding")
    keep = f"public, max-age={_A_YEAR}, immutable" if edition == _edition(script) else "no-cache"
    response.headers["Cache-Control"] = keep
    return response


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
