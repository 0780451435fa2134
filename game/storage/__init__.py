"""Where rooms are kept: one interface, with SQLite and Redis behind it."""
