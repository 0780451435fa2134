"""Flashcards in JSON, as apps export them and chat assistants write them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from game.words.reader.archive import refusing_damage
from game.words.reader.headings import Role, is_title, role_named
from game.words.reader.model import MOST_COLUMNS, SAMPLE, most, within_limit
from game.words.reader.sheets import Sheet

# It may have a comment above it, or a chat assistant's fence around it.
_JSON_START = re.compile(
    r"(?:\s*+(?:```|//|#).*+\n){0,9}+"
    r'(?=\s*+(?:\[\s*+)?(?:\{\s*+"[^"\n]*+"\s*+:|\[\s*+"[^"\n]*+"\s*+[,\]]))'
)


def read_json(text: str) -> list[Sheet]:
    """Cards as objects, pairs or bare words; in a list, under their words, or in named groups."""
    if not (above := _JSON_START.match(text)):
        return []
    text = text[above.end() :].rstrip().removesuffix("```")
    if re.match(r"\s*+\{.*\}\s*\n\s*\{", text):  # A card on each line.
        text = f"[{','.join(filter(str.strip, text.splitlines()))}]"
    with refusing_damage():
        cards = within_limit(_cards(json.loads(text)))
    objects = [card for card in cards if isinstance(card, dict)]
    keys = list({key: None for card in objects[:SAMPLE] for key in card})[:MOST_COLUMNS]
    rows = [[card.get(key) for key in keys] if isinstance(card, dict) else card for card in cards]
    cells = [[_cell(value) for value in row[:MOST_COLUMNS]] for row in rows]
    return [Sheet("", cells, [re.sub("(?<=[a-z])(?=[A-Z])", " ", key) for key in keys])]


def _cards(value: Any) -> Iterator[dict[str, Any] | list[Any]]:
    if isinstance(value, list):
        for item in value:
            if isinstance(item, dict) and _groups(item) and not _names_a_word(item):
                yield from _cards(item)
            else:
                yield item if isinstance(item, dict | list) else [item]
    elif groups := _groups(value):
        for name, group in groups.items():
            if title := name if len(groups) > 1 else value.get("title") or value.get("name"):
                yield [f"# {title}"]
            yield from _cards(group)
    else:
        for word, about in value.items():
            card = about if isinstance(about, dict) else {"clue": about}
            yield card if _names_a_word(card) else {"word": word, **card}


def _groups(value: dict[str, Any]) -> dict[str, Any]:
    return {name: member for name, member in value.items() if _holds_cards(name, member)}


def _holds_cards(name: str, member: Any) -> bool:
    """`"words": […]` and `"Pets": {"cat": …}` do; `"tags": […]` and `"cat": {"clue": …}` do not."""
    if not isinstance(member, list | dict):
        return False
    if is_title(name) or (role_named(name) is Role.WORD and name.endswith("s")):
        return True
    if isinstance(member, list):
        return most(isinstance(item, dict | list) for item in member)
    fields = (role_named(key) and not _holds_cards(key, each) for key, each in member.items())
    return not most(fields, 0.2)


def _names_a_word(card: dict[str, Any]) -> bool:
    return any(role_named(key) is Role.WORD and isinstance(card[key], str) for key in card)


def _cell(value: Any) -> str:
    """Several meanings become one cell. Of an object such as `{"text": …}`, the first is taken."""
    items = value if isinstance(value, list) else [value]
    items = [next(iter(item.values()), None) if isinstance(item, dict) else item for item in items]
    return " / ".join(str(item) for item in items if isinstance(item, str | int | float))
