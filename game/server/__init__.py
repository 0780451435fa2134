"""The launcher: from the flags to a listening server."""
