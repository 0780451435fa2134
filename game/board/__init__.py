"""One match: its sides, turns, votes, rounds and clock. It knows nothing of seats or rooms.

A board is plain data. Each function here changes it and returns payloads, or raises a
`RefusalError`. Time, chance and who is present arrive in a `Context`.
"""
