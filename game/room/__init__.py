"""A room's life: seats, lobby, loading, turns and results.

A room is plain data. Each function here changes it and returns payloads, or raises a
`RefusalError` before it has changed anything. Time and chance arrive in a `Step`.
"""
