"""Running Windows programs on Linux, to build and try the Windows download."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def program(name: str) -> str:
    """Debian's own `wine` is a script that complains of the missing 32-bit half."""
    found = shutil.which(f"{name}64", path="/usr/lib/wine") or shutil.which(name)
    if not found:
        sys.exit("This needs Wine: apt install --no-install-recommends wine wine64")
    return found


@contextmanager
def windows(prefix: Path, user: str) -> Iterator[dict[str, str]]:
    """A Windows of its own in that folder. Gives the environment that its programs need."""
    environment = {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        # No dialogs, and no entries in this computer's menus.
        "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d",
        "LC_ALL": "C.UTF-8",  # or names with accents cannot be opened
        "USER": user,
        "HOME": str(prefix / "no-home"),  # or Downloads and the rest are links into the real one
    }

    def run(name: str, argument: str) -> None:
        quiet, whole = subprocess.DEVNULL, os.environ | environment
        subprocess.run([program(name), argument], env=whole, stdout=quiet, stderr=quiet)

    prefix.mkdir(parents=True, exist_ok=True)
    # Wine's services start here and stay. Started by a program, they would hold its pipes open.
    run("wineserver", "--persistent=600")
    try:
        run("wine", "wineboot")
        yield environment
    finally:
        run("wineserver", "--kill")


def supply_random_numbers(prefix: Path) -> None:
    """Rust libraries get theirs from a part of Windows 10 that Wine 8 lacks. This passes it on."""
    library, exports = prefix / "drive_c/windows/system32/bcryptprimitives.dll", prefix / "rng.def"
    if not library.exists():
        exports.write_text(
            f"LIBRARY {library.name}\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
        )
        link = ["ld", "-m", "i386pep", "--shared", "--entry", "0"]
        subprocess.run([*link, exports, "-o", library], check=True)
