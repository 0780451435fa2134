"""Small files in the data folder, by which one start of Wordroom tells another something."""

import tempfile
from pathlib import Path


def write_note(path: Path, text: str) -> None:
    """Whole or not at all, and for this user's eyes only, as a temporary file is."""
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".draft", delete=False) as draft:
        draft.write(text.encode())
    Path(draft.name).replace(path)


def read_note(path: Path) -> str:
    """Empty if there is none."""
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""
