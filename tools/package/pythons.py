"""The Pythons that get frozen. Each has requirements.txt and PyInstaller, and nothing else.

They are kept in the user's cache folder, and made again when the requirements change.
"""

import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from tools.package import wine
from tools.package.contents import ROOT

CACHE = user_cache_path("wordroom-package", appauthor=False)
_REQUIREMENTS = ROOT / "requirements.txt"
_PYINSTALLER = "pyinstaller>=6.10,<7"
_WINDOWS_PYTHON = "3.12"
# pip judges a package's markers by the system that it runs on, so it would leave these out.
_WINDOWS_ONLY = ("colorama", "pefile", "pywin32-ctypes")
_PIP_INSTALL = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")


@dataclass(frozen=True)
class Python:
    command: list[str | Path]
    environment: dict[str, str]

    def run(self, *arguments: str | Path) -> None:
        # Pipes, since under Wine Python cannot start with a file for a stream.
        ran = subprocess.run(
            [*self.command, *arguments],
            env=os.environ | self.environment,
            input=b"",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        sys.stdout.buffer.write(ran.stdout)
        ran.check_returncode()


@contextmanager
def native_python() -> Iterator[Python]:
    folder = CACHE / f"python-{sys.version_info.major}.{sys.version_info.minor}"
    python = Python([folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")], {})

    def make() -> None:
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        python.run(*_PIP_INSTALL, "-r", _REQUIREMENTS, _PYINSTALLER)

    _keep_current(folder, make)
    yield python


@contextmanager
def wine_python() -> Iterator[Python]:
    folder = CACHE / "python-windows"

    def make() -> None:
        create = ["micromamba", "create", "--yes", "--quiet", "--platform", "win-64"]
        source = ["--override-channels", "-c", "conda-forge", f"python={_WINDOWS_PYTHON}"]
        subprocess.run([*create, "--prefix", folder, *source], check=True)
        (folder / "DLLs/_wmi.pyd").unlink()  # Wine 8 aborts in it, and Python can do without
        Python([sys.executable], {}).run(
            *(*_PIP_INSTALL, "--no-compile", "--target", folder / "Lib/site-packages"),
            *("--platform", "win_amd64", "--python-version", _WINDOWS_PYTHON),
            *("--only-binary", ":all:", "-r", _REQUIREMENTS, _PYINSTALLER, *_WINDOWS_ONLY),
        )

    _keep_current(folder, make)
    with wine.windows(CACHE / "wine", "builder") as environment:
        libraries = {"WINEPATH": f"Z:{folder / 'Library/bin'}"}
        yield Python([wine.program("wine"), folder / "python.exe"], environment | libraries)


def _keep_current(folder: Path, make: Callable[[], None]) -> None:
    made_from = folder / "requirements.txt"
    if not made_from.exists() or made_from.read_bytes() != _REQUIREMENTS.read_bytes():
        shutil.rmtree(folder, ignore_errors=True)
        make()
        shutil.copy(_REQUIREMENTS, made_from)
