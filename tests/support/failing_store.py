"""A store on a disk that the test can fill. It can still be read."""

from game.storage.sqlite import SqliteStore
from game.storage.store import StorageError


class FailingStore(SqliteStore):
    full = False

    def save(self, *arguments):
        self._require_space()
        return super().save(*arguments)

    def delete(self, *arguments):
        self._require_space()
        return super().delete(*arguments)

    def check(self):
        self._require_space()
        super().check()

    def _require_space(self):
        if self.full:
            raise StorageError("the disk is full")
