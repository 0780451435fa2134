"""Rooms at work: the one path of a change, a timer for each room, and recovery."""
