"""The gettext catalogues in game/locales, and how a text is worded from one."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from gettext import c2py
from typing import Any

import msgspec
from markupsafe import Markup, escape

from game.paths import LOCALES
from game.phrases import Phrase
from game.web.scripts import hosts_scripts

# Each language by its own name. All but English have a catalogue, CODE.po.
LANGUAGES = {"en": "English", "es": "Español", "fr": "Français", "de": "Deutsch", "ar": "العربية"}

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
    scripts: Mapping[str, bytes]  # the wordings for static/js/i18n.js, by audience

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


ENGLISH = Translator("en", "ltr", {}, lambda count: "other", {})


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

    parts: dict[str, dict[str, Wording]] = {"templates": {}, "players": {}, "hosts": {}}
    for entry in catalogue:
        keys = [entry.id] if isinstance(entry.id, str) else entry.id
        texts = [entry.string] if isinstance(entry.string, str) else entry.string or [""]
        if entry.id and all(texts) and not entry.fuzzy:
            counted = entry.pluralizable and {name: texts[index] for name, index in forms.items()}
            parts[audience(entry.locations)] |= dict.fromkeys(keys, counted or texts[0])
    wordings = parts.pop("templates") | parts["players"] | parts["hosts"]
    scripts = {name: _script(part) for name, part in parts.items()}
    return Translator(language, locale.text_direction, wordings, locale.plural_form, scripts)


def audience(locations: Iterable[tuple[str, object]]) -> str:
    """Whose scripts need an entry, going by the files that use it."""
    paths = [path for path, _ in locations if not path.startswith("templates/")]
    if not paths:
        return "templates"
    for_hosts = all(path.removeprefix("static/") in hosts_scripts() for path in paths)
    return "hosts" if for_hosts else "players"


def _script(wordings: dict[str, Wording]) -> bytes:
    encoded = msgspec.json.encode(wordings)
    return b"Object.assign((window.wordroomCatalogue ??= {}), %s);" % encoded
