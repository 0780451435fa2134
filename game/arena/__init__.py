"""Bots that are one function: ranked against each other, or played in a live room."""
