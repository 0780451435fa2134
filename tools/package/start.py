"""Where the download's program starts. With no arguments, someone has double-clicked it."""

import ctypes
import os
import shutil
import sys
import traceback
from contextlib import suppress

# Linux's terminals, each with the flag that comes before a command.
_TERMINALS = {
    "x-terminal-emulator": "-e",
    "ptyxis": "--",
    "gnome-terminal": "--",
    "konsole": "-e",
    "xfce4-terminal": "-x",
    "xterm": "-e",
}
_STANDARD_INPUT = -10
_CONSOLE_WITHOUT_QUICK_EDIT = 0x87  # whole lines, echoed, and Ctrl-C


def run_command() -> None:
    from game.cli import main  # here, so that even a failure to load it stays on screen

    main(prog_name="wordroom")


def run_double_clicked() -> None:
    _prepare_window()
    sys.argv.append("--open-desk")
    try:
        run_command()
    except SystemExit as end:
        if not end.code:
            return
    except Exception:
        traceback.print_exc()
        print("Wordroom could not start. If it says that a file is missing, unpack it again.")
    with suppress(EOFError, KeyboardInterrupt):
        input("\nPress Enter to close this window.")
    sys.exit(1)


def _prepare_window() -> None:
    if sys.platform == "win32":
        # After a click in the window, Windows would hold up the server at its next message.
        kernel = ctypes.windll.kernel32
        kernel.SetConsoleMode(kernel.GetStdHandle(_STANDARD_INPUT), _CONSOLE_WITHOUT_QUICK_EDIT)
    elif sys.platform == "linux" and _is_unseen_on_a_desktop():
        for terminal in filter(shutil.which, _TERMINALS):
            afresh = os.environ | {"PYINSTALLER_RESET_ENVIRONMENT": "1"}
            os.execvpe(terminal, [terminal, _TERMINALS[terminal], sys.executable], afresh)


def _is_unseen_on_a_desktop() -> bool:
    """A file manager starts a program with no terminal."""
    has_screen = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(has_screen) and not any(map(os.isatty, range(3)))


def _restore_library_path() -> None:
    """PyInstaller points it at the download's libraries, which would break a browser."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original


if __name__ == "__main__":
    _restore_library_path()
    if sys.argv[1:]:
        run_command()
    else:
        run_double_clicked()
