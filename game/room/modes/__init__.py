"""The ways of playing that a room offers. The first is the default."""

from game.room.mode import Mode
from game.room.modes.exam import Exam
from game.room.modes.practice import Practice
from game.room.modes.race import Race
from game.room.modes.tournament import Tournament
from game.room.modes.turns import Turns
from game.room.modes.whiteboard import Whiteboard

MODES: dict[str, type[Mode]] = {
    mode.key: mode for mode in (Turns, Race, Practice, Exam, Tournament, Whiteboard)
}
