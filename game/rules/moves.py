"""What a side can do on its turn."""

from typing import Literal

from msgspec import Struct


class Move(Struct, frozen=True):
    kind: Literal["letter", "guess", "skip"]
    text: str = ""
