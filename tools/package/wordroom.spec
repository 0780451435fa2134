# PyInstaller's recipe for every system. `python -m tools.package` runs it.

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

HERE = Path(SPECPATH)
ROOT = HERE.parents[1]
sys.path.insert(0, str(ROOT))

from tools.package import contents
from tools.package.licences import licences_of

found = Analysis(
    [HERE / "start.py", HERE / "run_script.py"],
    pathex=[ROOT],
    datas=[
        *((ROOT / folder, folder) for folder in contents.FOLDERS),
        *((path, path.parent.relative_to(ROOT)) for path in contents.scripts()),
        *(file for name in contents.PACKAGES_WITH_DATA for file in collect_data_files(name)),
    ],
    hiddenimports=contents.unseen_imports(),
    excludes=contents.LEFT_OUT,
)


def program(name, script, modules, options=(), **looks):
    own = [entry for entry in found.scripts if entry[0] == script]
    hooks = [entry for entry in found.scripts if entry[0].startswith("pyi_rth_")]
    flags = [(option, None, "OPTION") for option in options]
    return EXE(PYZ(modules), hooks + own, flags, name=name, exclude_binaries=True, **looks)


icon = str(HERE / "icon.ico") if sys.platform == "win32" else None
wordroom = program("Wordroom", "start", found.pure, icon=icon)
# A second program, because a frozen one's hash seed is fixed when it is built: bots need the same
# one in every run, and a server must not have one that can be known.
for_scripts = contents.packages_for_scripts()
run_script = program(
    "run-script",
    "run_script",
    [entry for entry in found.pure if entry[0].partition(".")[0] in for_scripts],
    options=["hash_seed=0", "u"],
    contents_directory=".",
)

folder = COLLECT(
    wordroom,
    [(Path(run_script.name).name, run_script.name, "BINARY")],
    found.binaries,
    [entry for entry in found.datas if contents.is_needed(entry[0])],
    name="Wordroom",
    strip=sys.platform == "linux",  # where half of a library may be for debuggers
)

collected = [source for _, source, _ in found.scripts + found.pure + found.binaries]
licences = licences_of(ROOT / "LICENSE", filter(None, collected))
Path(folder.name, "LICENCES.txt").write_text(licences, encoding="utf-8")
