"""Build a download in dist/: `python -m tools.package [windows]`.

It is for this system, unless Windows is named elsewhere: that is then built under Wine.
"""

import plistlib
import shutil
import sys
import tarfile
from pathlib import Path

from game.server.arrivals import THIS_SYSTEM
from tools.package.contents import ROOT
from tools.package.pythons import CACHE, native_python, wine_python

HERE = Path(__file__).parent
# An app has no window of its own, so it hands the program to Terminal.
_MACOS_STARTER = """#!/bin/sh
exec open -a Terminal "$(dirname "$0")/../Resources/Wordroom/Wordroom"
"""
_MACOS_ABOUT = {
    "CFBundleName": "Wordroom",
    "CFBundleIdentifier": "app.wordroom",
    "CFBundlePackageType": "APPL",
    "CFBundleExecutable": "Wordroom",
    "CFBundleIconFile": "icon.icns",
}


def build(system: str) -> Path:
    work = CACHE / f"{system}-build"
    with native_python() if system == THIS_SYSTEM else wine_python() as python:
        python.run(
            *("-m", "PyInstaller", "--noconfirm", "--clean", "--log-level", "WARN"),
            *("--workpath", work / "work", "--distpath", work / "dist", HERE / "wordroom.spec"),
        )
    folder = work / "dist" / "Wordroom"
    # The handout's starters. Not copied by the spec, since Wine 8 lacks the call that copies.
    shutil.copytree(ROOT / "examples", folder / "examples", ignore=shutil.ignore_patterns("__*"))
    (ROOT / "dist").mkdir(exist_ok=True)
    return PACKERS[system](folder, ROOT / "dist" / f"wordroom-{system}")


def _as_zip(folder: Path, name: Path) -> Path:
    return Path(shutil.make_archive(str(name), "zip", folder.parent, folder.name))


def _as_tar(folder: Path, name: Path) -> Path:
    path = name.with_suffix(".tar.gz")
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(folder, folder.name)
    return path


def _as_app(folder: Path, name: Path) -> Path:
    """In a tar file, since Python's zip files would lose the links between its libraries."""
    app = folder.with_suffix(".app")
    shutil.rmtree(app, ignore_errors=True)
    shutil.copytree(folder, app / "Contents/Resources/Wordroom", symlinks=True)
    shutil.copy(HERE / "icon.icns", app / "Contents/Resources")
    (app / "Contents/Info.plist").write_bytes(plistlib.dumps(_MACOS_ABOUT))
    starter = app / "Contents/MacOS/Wordroom"
    starter.parent.mkdir()
    starter.write_text(_MACOS_STARTER)
    starter.chmod(0o755)
    return _as_tar(app, name)


PACKERS = {"windows": _as_zip, "linux": _as_tar, "macos": _as_app}

if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["windows"]):
        sys.exit(__doc__)
    built = build(sys.argv[1] if sys.argv[1:] else THIS_SYSTEM)
    print(f"{built.relative_to(ROOT)}: {built.stat().st_size / 1e6:.1f} MB")
