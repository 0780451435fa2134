"""Finding the other programs that the tools and tests run."""

import os
import shutil


def locate(program: str) -> str | None:
    """Debian keeps nginx in /usr/sbin, which is not on an ordinary user's PATH."""
    return shutil.which(program, path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"]))
