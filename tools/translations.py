"""Bring the catalogues in game/locales up to date with the text in the source, and check them."""

import ast
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from gettext import c2py
from typing import IO

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from game.paths import LOCALES, STATIC
from game.web.catalogues import ENGLISH, LANGUAGES, audience

ROOT = STATIC.parent
TRANSLATED = [code for code in LANGUAGES if code != ENGLISH.language]
# Where text is written, Babel's reader for it, and the functions that mark it there. A pair of
# numbers says which arguments are the singular and the plural.
SOURCES: dict[str, tuple[str, dict[str, tuple[int, int] | None]]] = {
    "game/**/*.py": (
        "python",
        {"phrase": None, "translatable": None, "gettext": None}
        | {"counted": (1, 2), "ngettext": (1, 2)},
    ),
    "templates/**/*.html": ("jinja2.ext:babel_extract", {"_": None, "ngettext": (1, 2)}),
    "static/js/**/*.js": ("tools.translations:read_script", {"t": None, "tn": (1, 2)}),
}
_OPTIONS = {"silent": "false"}  # or a template with a slip in it would be passed over
_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_CALL = re.compile(rf"(?<![\w$#])(?<!\w\.)(tn?)\(\s*({_STRING})(?:,\s*({_STRING}))?")
_NOTE = "Translators:"  # a comment that starts so, just before a text, goes into the catalogues
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def read_script(
    file: IO[bytes], *_: object, options: object
) -> Iterator[tuple[int, str, list[str], list[str]]]:
    """Babel's own reader of JavaScript misses a call that is among another's arguments."""
    source = file.read().decode()
    for call in _CALL.finditer(source):
        *above, _start = source[: call.start()].split("\n")
        comment = above[-1].strip().removeprefix("// ") if above else ""
        texts = [ast.literal_eval(text) for text in call.groups()[1:] if text]
        yield len(above) + 1, call[1], texts, [comment] if comment.startswith(_NOTE) else []


def marked_texts() -> Catalog:
    found = Catalog(project="Wordroom")
    for pattern, (reader, functions) in SOURCES.items():
        for path in sorted(ROOT.glob(pattern)):
            texts = extract_from_file(reader, path, functions, [_NOTE], _OPTIONS, True)
            for line, key, notes, _ in texts:
                place = (path.relative_to(ROOT).as_posix(), line)
                found.add(key, locations=[place], auto_comments=notes)
    return found


def catalogue_of(language: str) -> Catalog:
    path = LOCALES / f"{language}.po"
    if not path.exists():
        return Catalog(
            language,
            header_comment=f"# Wordroom: {LANGUAGES[language]}",
            project="Wordroom",
            version="1",
            msgid_bugs_address="none",
            last_translator="none",
            language_team="none",
            revision_date=datetime.now(UTC),
            fuzzy=False,
        )
    with path.open("rb") as file:
        return read_po(file, language)


def faults(catalogue: Catalog, texts: Catalog) -> Iterator[str]:
    """What is missing from a catalogue, or wrong in it."""
    for wanted in filter(lambda text: text.id, texts):
        entry = catalogue.get(wanted.id)
        if (
            entry is None
            or entry.id != wanted.id
            or audience(entry.locations) != audience(wanted.locations)
        ):
            yield f"out of date, so run `make translations`: {wanted.id!r}"
        elif entry.fuzzy:
            yield f"fuzzy: {entry.id!r}"
        else:
            yield from _faults_in(entry, catalogue)


def _faults_in(entry: Message, catalogue: Catalog) -> Iterator[str]:
    key = entry.id if isinstance(entry.id, str) else entry.id[-1]
    forms = [entry.string] if isinstance(entry.string, str) else entry.string or [""]
    wanted = set(_PLACEHOLDER.findall(key))
    position = c2py(catalogue.plural_expr)
    if entry.pluralizable:
        forms = [*forms, *[""] * (catalogue.num_plurals - len(forms))]
    for index, form in enumerate(forms):
        # A form that serves a number or two may spell it out: "one word", or Arabic's dual.
        spelt_out = entry.pluralizable and [position(n) for n in range(200)].count(index) <= 2
        used = set(_PLACEHOLDER.findall(form))
        if not form:
            yield f"untranslated: {key!r}"
        elif re.search("[{}]", _PLACEHOLDER.sub("", form)) or not (
            used == wanted or (spelt_out and used == wanted - {"count"})
        ):
            yield f"wrong placeholders: {form!r} for {key!r}"


def main() -> None:
    texts = marked_texts()
    LOCALES.mkdir(exist_ok=True)
    for language in TRANSLATED:
        catalogue = catalogue_of(language)
        catalogue.update(texts, no_fuzzy_matching=True, update_creation_date=False)
        for entry in catalogue:
            # Babel's guesses at formats would reject a dual that leaves its number out.
            entry.flags &= {"fuzzy"}
        with (LOCALES / f"{language}.po").open("wb") as file:
            write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
        found = list(dict.fromkeys(faults(catalogue, texts)))
        print(f"{language}: {len(texts)} texts, {len(found)} to see to", *found[:5], sep="\n  ")


if __name__ == "__main__":
    main()
