"""Each request's language, and text worded in it."""

from typing import Any

from flask import Flask
from markupsafe import Markup, escape

from game.phrases import Phrase, english


def speak_languages(app: Flask) -> None:
    app.jinja_env.globals.update(_=gettext, ngettext=ngettext, word_phrase=word_phrase)


def gettext(key: str, /, **args: Any) -> str:
    """With an argument that is markup, the result is markup too, and the rest is escaped."""
    if any(isinstance(value, Markup) for value in args.values()):
        return escape(key).format_map(args)
    return key.format_map(args) if args else key


def ngettext(one: str, many: str, count: int, /, **args: Any) -> str:
    return gettext(one if count == 1 else many, count=count, **args)


def word_phrase(said: Phrase) -> str:
    """A phrase in the request's language."""
    return english(said)
