"""A walk through every screen, for screenshots and for the tests that look at each one."""

from tools.tour.exams import ExamWalks
from tools.tour.guide import FIRST_NAMES, WORDS, Stop, is_projector, take_seat
from tools.tour.modes import ModeWalks
from tools.tour.questions import QuestionWalks
from tools.tour.turns import TurnWalks
from tools.tour.young import YoungWalks

__all__ = ["FIRST_NAMES", "WORDS", "Stop", "Tour", "is_projector", "take_seat"]


class Tour(TurnWalks, ModeWalks, QuestionWalks, ExamWalks, YoungWalks):
    """Every walk. Each is a method that needs no argument."""
