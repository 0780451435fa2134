"""Write the pages' types of the state from the server's own: `make types`."""

import json
from collections.abc import Callable, Iterable, Sequence
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from game.board.view import MatchView
from game.paths import STATIC
from game.questions.question import Question
from game.room.modes import MODES
from game.room.state import Pulse, State
from game.rules.game import Game

TARGET = STATIC.parent / "types" / "state.d.ts"
_HEADING = "// Made by `make types` from the server's views, which start in game/room/state.py.\n"
_PLAIN = {
    Any: "any",
    NoneType: "null",
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
}


def declarations() -> str:
    writer = _Writer()
    views = [game.view for game in Game.by_key.values() if _is_ours(game)]
    boards = [kind.board for kind in Question.by_key.values() if _is_ours(kind)]
    fields = [type(mode.display).fields for mode in MODES.values()]
    writer.declare(MatchView, _shapes_of([*views, *(b for b in boards if b is not Question.board)]))
    writer.declare(State, _shapes_of(fields))
    writer.declare(Pulse)
    return "\n".join([_HEADING, *(text for _, text in sorted(writer.interfaces.items()))])


class _Writer:
    def __init__(self) -> None:
        self.interfaces: dict[str, str] = {}
        self._classes: dict[str, type] = {}

    def declare(self, shape: type, additions: Iterable[type] = ()) -> str:
        """Fields that only some of the additions have are optional."""
        name = shape.__name__
        if name in self._classes:
            if self._classes[name] is not shape:
                raise TypeError(f"two parts of the state are called {name}")
            return name
        self._classes[name] = shape
        found: dict[str, set[str]] = {}
        for each in (shape, *additions):
            for key, hint in get_type_hints(each).items():
                found.setdefault(key, set()).update(self._choices(hint))
        always = getattr(shape, "__required_keys__", found)
        marked = {key: key if key in always else f"{key}?" for key in sorted(found)}
        lines = "".join(f"  {label}: {_union(found[key])};\n" for key, label in marked.items())
        self.interfaces[name] = f"interface {name} {{\n{lines}}}\n"
        return name

    def _choices(self, hint: Any) -> list[str]:
        origin, parts = get_origin(hint), get_args(hint)
        if origin in (Union, UnionType):
            return [choice for each in parts for choice in self._choices(each)]
        if origin is Literal:
            return [json.dumps(value) for value in parts]
        if origin in (list, Sequence) or parts[-1:] == (...,):
            items = self._choices(parts[0])
            return [f"({_union(items)})[]" if len(items) > 1 else f"{items[0]}[]"]
        if origin is tuple:
            return [f"[{', '.join(_union(self._choices(each)) for each in parts)}]"]
        if origin is dict:
            return [f"Record<string, {_union(self._choices(parts[1]))}>"]
        return [_PLAIN.get(hint) or self.declare(hint)]


def _union(choices: Iterable[str]) -> str:
    return " | ".join(sorted(set(choices), key=lambda each: (each == "null", each)))


def _shapes_of(methods: Iterable[Callable[..., object]]) -> list[type]:
    shapes = {method: get_type_hints(method)["return"] for method in methods}
    for method, shape in shapes.items():
        if not is_typeddict(shape):
            raise TypeError(f"{method.__qualname__} must be declared to return a TypedDict")
    return list(shapes.values())


def _is_ours(kind: type) -> bool:
    """A test may have added one of its own."""
    return kind.__module__.startswith("game.")


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8")
