"""Flashcards in JSON, as apps export them and chat assistants write them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from game.phrases import phrase
from game.words.reader.headings import Role, is_title, role_named
from game.words.reader.model import MOST_COLUMNS, SAMPLE, UnreadableError, most, within_limit
from game.words.reader.sheets import Sheet

# It may have a comment above it, or a chat assistant's fence around it.
_JSON_START = re.compile(
    r"(?:\s*+(?:```|//|#).*+\n){0,9}+"
    r'(?=\s*+(?:\[\s*+)?(?:\{\s*+"[^"\n]*+"\s*+:|\[\s*+"[^"\n]*+"\s*+[,\]]))'
)
_DEEPEST = 6


def read_json(text: str) -> list[Sheet]:
    """Cards as objects, pairs or bare words; in a list, under their words, or in named groups."""
    if not (above := _JSON_START.match(text)):
        return []
    text = text[above.end() :].rstrip().removesuffix("```")
    if re.match(r"\s*+\{.*\}\s*\n\s*\{", text):  # A card on each line.
        text = f"[{','.join(filter(str.strip, text.splitlines()))}]"
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError) as error:
        why = phrase(
            "This JSON file is damaged on line {line}. Export it again, or paste the words.",
            line=above[0].count("\n") + getattr(error, "lineno", 1),
        )
        raise UnreadableError(why) from None
    cards = within_limit(_cards(parsed, _DEEPEST))
    objects = [card for card in cards if isinstance(card, dict)]
    keys = list({key: None for card in objects[:SAMPLE] for key in card})[:MOST_COLUMNS]
    rows = [[card.get(key) for key in keys] if isinstance(card, dict) else card for card in cards]
    cells = [[_cell(value) for value in row[:MOST_COLUMNS]] for row in rows]
    return [Sheet("", cells, [re.sub("(?<=[a-z])(?=[A-Z])", " ", key) for key in keys])]


def _cards(value: Any, depth: int) -> Iterator[dict[str, Any] | list[Any]]:
    if isinstance(value, list):
        for item in value:
            if isinstance(item, dict) and _groups(item) and not _names_a_word(item) and depth:
                yield from _cards(item, depth - 1)
            else:
                yield item if isinstance(item, dict | list) else [item]
    elif depth and (groups := _groups(value)):
        for name, group in groups.items():
            if title := name if len(groups) > 1 else value.get("title") or value.get("name"):
                yield [f"# {title}"]
            yield from _cards(group, depth - 1)
    elif _names_a_word(value) and len(value) < 5:
        yield value
    elif depth:
        for word, about in value.items():
            card = about if isinstance(about, dict) else {"clue": about}
            yield card if _names_a_word(card) else {"word": word, **card}


def _groups(value: dict[str, Any]) -> dict[str, Any]:
    """The members that hold cards. A list of texts beside them is only tags."""
    groups = {name: member for name, member in value.items() if _holds_cards(member, _DEEPEST)}
    return groups or {name: member for name, member in value.items() if _is_group(name, member)}


def _is_group(name: str, member: Any) -> bool:
    """`"words": […]` and `"Animals": {"cat": …}` are; `"cat": {"meaning": …}` is a card."""
    if not isinstance(member, list | dict):
        return False
    is_named = is_title(name) or (role_named(name) is Role.WORD and name.endswith("s"))
    return is_named or (isinstance(member, dict) and not most(map(role_named, member), 0.2))


def _holds_cards(value: Any, depth: int) -> bool:
    if isinstance(value, dict) and depth:
        return any(_holds_cards(member, depth - 1) for member in value.values())
    return isinstance(value, list) and most(isinstance(item, dict | list) for item in value)


def _names_a_word(card: dict[str, Any]) -> bool:
    return any(role_named(key) is Role.WORD and isinstance(card[key], str) for key in card)


def _cell(value: Any) -> str:
    """Several meanings become one cell. Of an object such as `{"text": …}`, the first is taken."""
    items = value if isinstance(value, list) else [value]
    items = [next(iter(item.values()), None) if isinstance(item, dict) else item for item in items]
    return " / ".join(str(item) for item in items if isinstance(item, str | int | float))
