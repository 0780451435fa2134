"""What people read, kept as a key and arguments until it is shown.

The key is the English wording, which is also its id in the gettext catalogues. So a stored phrase
always has a wording, and one broadcast serves every language.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

Names = Callable[[str], str | None]  # a player's name by id, if it may still be shown


class Phrase(Struct, frozen=True):
    """An argument is text, a number, a `player`, a phrase, or a list of those."""

    key: str
    args: dict[str, Any] = {}


def phrase(key: str, /, **args: object) -> Phrase:
    """Write the key as one literal, with `{name}` for each argument, so that Babel finds it."""
    return Phrase(key, args)


def counted(one: str, many: str, count: int, /, **args: object) -> Phrase:
    """A phrase whose wording depends on `{count}`."""
    return Phrase(one if count == 1 else many, {"count": count, **args})


def verbatim(text: str) -> Phrase:
    """Text that has no translation."""
    return Phrase("{text}", {"text": text})


def translatable(key: str) -> str:
    """Mark a label that is translated where it is shown."""
    return key


def player(client_id: str) -> dict[str, str]:
    """An argument that shows as the player's name at the time of reading."""
    return {"player": client_id}


def english(said: Phrase, names: Names = lambda client_id: None) -> str:
    return spell_out(said, names)[0]


def spell_out(part: Any, names: Names) -> tuple[str, Any]:
    """A phrase or an argument in English, and as it goes on the wire with its players named."""
    if isinstance(part, dict):
        if "player" in part:
            name = names(part["player"])
            return name or _UNNAMED, {"player": part["player"], "name": name}
        key, args = part["key"], part["args"]  # a phrase as it comes back from the store
    elif isinstance(part, Phrase):
        key, args = part.key, part.args
    elif isinstance(part, list):
        items = [spell_out(item, names) for item in part]
        return ", ".join(text for text, _ in items), [sent for _, sent in items]
    else:
        return str(part), part
    texts = sent = args
    for field, value in args.items():
        if type(value) is not str and type(value) is not int:
            text, part_sent = spell_out(value, names)
            texts, sent = texts | {field: text}, sent | {field: part_sent}
    return key.format_map(texts), {"key": key, "args": sent}


_UNNAMED = translatable("A player")
