"""Which of the pages' modules import which."""

import posixpath
import re
from functools import cache

from game.paths import STATIC

_IMPORT = re.compile(r'^(?:import|export)\b[^;"]*?(?:from|import)\s+"(\.[^"]+)";', re.MULTILINE)
_LATER_IMPORT = re.compile(r"""\bimport\(["`](\.[^"`]+)["`]\)""")
_VARIABLE = re.compile(r"\$\{\w+\}")

STUDENTS_PAGE = "js/pages/room.js"
# A room's page imports these once it has the host's wordings.
FOR_HOSTS = ("js/host/controls.js", "js/host/test.js")


@cache
def imports_of(script: str) -> list[str]:
    """Scripts are named by their path in static/."""
    source = (STATIC / script).read_text(encoding="utf-8")
    return [_beside(script, path) for path in _IMPORT.findall(source)]


@cache
def needed_by(script: str) -> list[str]:
    """Every module that must arrive before this one can run, and itself."""
    found = [script]
    for each in found:
        found += [name for name in imports_of(each) if name not in found]
    return found


@cache
def hosts_scripts() -> frozenset[str]:
    """Those that a student's page has no way to import."""
    reached = [STUDENTS_PAGE]
    for script in reached:
        imported = {*imports_of(script), *_later_imports_of(script)}
        reached += imported - {*reached, *FOR_HOSTS}
    return frozenset(_matching("js/**/*.js")) - {*reached}


def _later_imports_of(script: str) -> list[str]:
    """`import(`./modes/${key}.js`)` may fetch any script of that folder."""
    source = (STATIC / script).read_text(encoding="utf-8")
    patterns = (_VARIABLE.sub("*", path) for path in _LATER_IMPORT.findall(source))
    return [name for pattern in patterns for name in _matching(_beside(script, pattern))]


def _beside(script: str, relative_path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(script), relative_path))


def _matching(pattern: str) -> list[str]:
    return [path.relative_to(STATIC).as_posix() for path in STATIC.glob(pattern)]
