"""The downloads: Wordroom frozen by PyInstaller, with its own Python."""
