"""Where the bundled files are, and how to run one."""

import sys
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries these folders inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
WORDLISTS = _ROOT / "wordlists"
LOCALES = _PACKAGE / "locales"


def script_command(script: str | Path) -> list[str]:
    """The command that runs one of our files in a process of its own. Add its arguments.

    The file cannot import the rest of Wordroom. A download has no Python, so it brings a program
    that stands in for one: tools/package/run_script.py.
    """
    if getattr(sys, "frozen", False):
        program = _ROOT / f"run-script{Path(sys.executable).suffix}"
        return [str(program), str(Path(script).with_suffix(".py"))]
    return [sys.executable, "-P", "-B", "-u", str(script)]
