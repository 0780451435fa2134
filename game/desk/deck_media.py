"""Putting the pictures and sounds of an Anki deck on a desk."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from game.desk import media
from game.desk.desk_store import DeskStore
from game.desk.history import Offload
from game.phrases import counted
from game.refusals import RefusalError
from game.words.reader import Reading

_AT_ONCE = 16


def keep_media(desk_store: DeskStore, desk_id: str, reading: Reading, offload: Offload) -> None:
    """Make the reading's words name their files. A remark tells of any that cannot be used."""
    found = list(dict.fromkeys(data for each in reading.media for data in each if data))
    ids: dict[tuple[str, bytes | None], str] = {}
    for start in range(0, len(found), _AT_ONCE):
        files = offload(partial(_usable, found[start : start + _AT_ONCE]))
        added = desk_store.edit(desk_id, partial(media.add, files=files.values()))
        for (data, file), file_id in zip(files.items(), added, strict=True):
            ids[file.type.partition("/")[0], data] = file_id
    reading.words = [
        replace(
            entry,
            picture=ids.get(("image", own.picture), entry.picture),
            audio=ids.get(("audio", own.sound)),
        )
        for entry, own in zip(reading.words, reading.media, strict=True)
    ]
    if lost := len(found) - len(ids):
        said = counted(
            "{count} picture or sound could not be used, and was left out.",
            "{count} pictures or sounds could not be used, and were left out.",
            lost,
        )
        reading.remark(said, unsure=True)


def _usable(found: Sequence[bytes]) -> dict[bytes, media.File]:
    files = {}
    for data in found:
        with suppress(RefusalError):
            files[data] = media.read_file(data)
    return files
