"""The commands for what follows a test."""

from msgspec import Struct

from game.room import follow_ups
from game.room.change import Change
from game.rules.moves import Text
from game.service.commands.fields import Nothing
from game.service.commands.sender import Sender
from game.service.effects import Effects


class FollowUp(Struct):
    test: Text | None = None  # one of the class's; by default, the room's last match


def late_sitting(change: Change, sender: Sender, sent: FollowUp) -> None:
    follow_ups.late_sitting(change, sender.as_host(), sent.test)


def practise(change: Change, sender: Sender, sent: FollowUp) -> None:
    follow_ups.practise(change, sender.as_host(), sent.test)


def marks(change: Change, sender: Sender, sent: Nothing) -> Effects:
    return Effects({"tests": follow_ups.earlier_marks(change, sender.seat)})
