"""A room's life: seats, lobby, loading and results. Its mode deals the players onto boards.

A room is plain data. Each function here changes it through a `Change`, which also brings time and
chance and collects what is announced, or raises a `RefusalError`.
"""
