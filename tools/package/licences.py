"""The licences of what a download holds, found from the files that PyInstaller collected."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_NOT_PLAIN = (".RTF", ".DOCX")  # Microsoft's, which also comes as text
_PREFIX = Path(sys.base_prefix)
_INTRODUCTION = """Wordroom is under the first licence below. The others are those of the software
that comes with it. The pages' libraries and fonts have theirs in _internal/static/vendor,
and the word lists have their credits in _internal/wordlists/README.md."""

Licence = tuple[str, str]  # whose it is, and its text


def licences_of(own_licence: Path, collected: Iterable[str]) -> str:
    files = {Path(name) for name in collected}
    found = [
        ("Wordroom", _read([own_licence])),
        _of_python(),
        *sorted(_of_python_packages(files)),
        *sorted(_of_conda_packages(files)),
        *sorted(_of_debian_packages(files)),
    ]
    rule = "=" * 78
    parts = (f"{rule}\n{whose}\n{rule}\n\n{text}" for whose, text in found)
    return "\n\n".join([_INTRODUCTION, *parts]) + "\n"


def _of_python() -> Licence:
    folders = (_PREFIX, Path(sysconfig.get_path("stdlib")))
    texts = [path for folder in folders for path in folder.glob("LICENSE*.txt")]
    return f"Python {sys.version.split()[0]}", _read(texts[:1])


def _of_python_packages(collected: set[Path]) -> Iterator[Licence]:
    for package in metadata.distributions():
        files = {Path(file.locate()): file for file in package.files or []}
        if collected.isdisjoint(files):
            continue
        texts = [
            path
            for path, file in files.items()
            if file.parts[0].endswith(".dist-info") and _LICENCE_NAME.search(str(file))
        ]
        # Some wheels only name theirs.
        stated = [
            f"{field}: {value}"
            for field in ("Author", "Author-email", "License", "License-Expression", "Classifier")
            for value in package.metadata.get_all(field, [])
            if field != "Classifier" or value.startswith("License")
        ]
        yield f"{package.name} {package.version}", _read(texts) or "\n".join(stated)


def _of_conda_packages(collected: set[Path]) -> Iterator[Licence]:
    """The libraries beside the Windows Python that is used under Wine."""
    for record in _PREFIX.glob("conda-meta/*.json"):
        about = json.loads(record.read_bytes())
        libraries = (_PREFIX / name for name in about["files"] if name.endswith(".dll"))
        if about["name"] != "python" and not collected.isdisjoint(libraries):
            texts = Path(about["extracted_package_dir"], "info/licenses").rglob("*")
            plain = [path for path in texts if path.is_file() and path.suffix not in _NOT_PLAIN]
            yield f"{about['name']} {about['version']}", _read(plain) or about["license"]


def _of_debian_packages(collected: set[Path]) -> Iterator[Licence]:
    """The system's libraries that a Linux download brings along."""
    names = [f"*/{path.name}" for path in collected if str(path).startswith(("/lib", "/usr/lib"))]
    if not (names and shutil.which("dpkg-query")):
        return
    search = ["dpkg-query", "--search", *(name for name in names if ".so" in name)]
    owners = subprocess.run(search, capture_output=True, text=True).stdout.splitlines()
    for package in {line.partition(":")[0] for line in owners}:
        text = _read(Path("/usr/share/doc").glob(f"{package}/copyright"))
        cited = sorted(set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text)))
        yield package, "\n\n".join([text, _read(filter(Path.exists, map(Path, cited)))])


def _read(paths: Iterable[Path]) -> str:
    return "\n\n".join(path.read_text(encoding="utf-8", errors="replace").strip() for path in paths)
