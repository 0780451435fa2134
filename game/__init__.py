"""Wordroom: live word games for classrooms."""
