"""Imports point one way, and only the transport knows the event loop."""

import ast
from graphlib import TopologicalSorter

import pytest

from tests.support.server import ROOT

# Each part may import those after it.
LAYERS = [
    *["cli", "arena", "server", "web", "transport", "service", "desk", "storage", "room", "board"],
    *["games", "bots", "rules", "questions", "learning", "payloads", "refusals", "allowances"],
    *["words", "phrases", "paths"],
]
CONFINED = {
    "eventlet": {"transport"},
    "gevent": {"transport"},
    "greenlet": {"transport"},
    "engineio": {"transport"},
    "websockets": {"transport"},
    "flask": {"server", "web", "transport"},
    "flask_socketio": {"web", "transport"},
    "socketio": {"arena", "web", "transport"},  # a live bot is a client
    "sqlite3": {"storage", "words"},  # an Anki deck is a SQLite file
    "redis": {"storage", "transport"},
    # Time is passed in to the rules and the room.
    "time": {"arena", "server", "web", "transport", "storage"},
}
MODULES = [path for path in (ROOT / "game").rglob("*.py") if path != ROOT / "game/__init__.py"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "a relative import would escape this check"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_what_it_may(layer):
    own = [path for path in MODULES if layer_of(path) == layer]
    for path in own:
        for package, *rest in imports(path):
            if package == "game":
                assert LAYERS.index(rest[0]) >= LAYERS.index(layer), f"{path} imports {rest[0]}"
            assert layer in CONFINED.get(package, {layer}), f"{path} imports {package}"


def test_no_modules_import_each_other_even_for_types_or_inside_a_function():
    paths = {module_of(path): path for path in MODULES}

    def imported(path):
        for parts in imports(path):
            names = (".".join(parts[:end]) for end in range(len(parts), 1, -1))
            yield from [name for name in names if name in paths][:1]

    graph = {name: set(imported(path)) for name, path in paths.items()}
    assert "game.room.model" in graph["game.room.change"]
    TopologicalSorter(graph).prepare()  # raises a CycleError that names the modules


def test_every_module_is_in_a_layer():
    assert {layer_of(path) for path in MODULES} == set(LAYERS)


def test_the_room_and_the_handlers_name_no_game():
    for path in MODULES:
        is_shared = layer_of(path) in ("board", "room", "service", "storage", "transport", "web")
        if is_shared and path.parent.name != "migrations":  # what was stored has its game's name
            source = path.read_text(encoding="utf-8").lower()
            assert "hangman" not in source, path
            assert "ghost" not in source, path


def layer_of(path):
    return path.relative_to(ROOT / "game").parts[0].removesuffix(".py")


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
