"""What goes into a download, beyond what PyInstaller finds by following imports."""

import ast
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDERS = ["templates", "static", "wordlists", "game/locales"]
PACKAGES_WITH_DATA = ["anyascii"]  # PyInstaller knows of the other libraries' data
# Bots may import any of the standard library, but for its windows, terminals and tools.
_NOT_FOR_BOTS = {
    *("antigravity", "curses", "_curses", "_curses_panel", "dbm", "_dbm", "_gdbm", "distutils"),
    *("ensurepip", "idlelib", "lib2to3", "nis", "pydoc_data", "readline", "this", "tkinter"),
    *("_tkinter", "turtle", "turtledemo", "venv"),
}
# Installed for the build, or optional parts of libraries that Wordroom never calls.
_UNUSED = {
    *("setuptools", "pkg_resources", "dns", "zstandard._cffi", "zstandard.backend_cffi"),
    *("PIL._avif", "PIL._imagingft", "PIL.ImageTk"),
}
LEFT_OUT = sorted(_NOT_FOR_BOTS | _UNUSED)
_LANGUAGES = {"root", "en", "en_US", *(path.stem for path in ROOT.glob("game/locales/*.po"))}


def unseen_imports() -> list[str]:
    """Those made by name while the program runs, and by bots."""
    standard = filter(find_spec, sys.stdlib_module_names - _NOT_FOR_BOTS)
    packages = ["game", "eventlet.green", "eventlet.hubs", *sorted(standard)]
    modules = [module for package in packages for module in _modules_of(package)]
    return [*modules, "engineio.async_drivers.eventlet", "anyascii._data", "tzdata"]


def scripts() -> list[Path]:
    """The files that `game.paths.script_command` runs."""
    sources = ROOT.glob("game/**/*.py")
    return [path for path in sources if b'if __name__ == "__main__":' in path.read_bytes()]


def packages_for_scripts() -> set[str]:
    names = set(sys.stdlib_module_names)
    for node in (node for path in scripts() for node in ast.walk(ast.parse(path.read_bytes()))):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.add(node.module)
    return {name.partition(".")[0] for name in names}


def is_needed(data_file: str) -> bool:
    """Babel knows a thousand languages, which would be a third of the download."""
    path = Path(data_file)
    return path.parent.name != "locale-data" or path.stem in _LANGUAGES


def _modules_of(package: str) -> Iterator[str]:
    """Going by its files: to import them all takes a long time under Wine."""
    yield package
    top, *inner = package.split(".")
    spec = find_spec(top)
    for folder in (spec and spec.submodule_search_locations) or []:
        for path in Path(folder, *inner).rglob("*.py"):
            parts = path.relative_to(folder).with_suffix("").parts
            if not {"test", "__main__"} & set(parts):
                yield ".".join([top, *parts]).removesuffix(".__init__")
