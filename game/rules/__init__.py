"""The games themselves. They know nothing of rooms, sockets or clocks."""
