"""The commands, which Socket.IO and HTTP both serve. Start with table.py."""
