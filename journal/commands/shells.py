"""What differs between the systems' shells."""

import shlex
import subprocess
import sys


def shell_word(text: str) -> str:
    """Returns the text as one word for this system's shell."""
    return subprocess.list2cmdline([text]) if sys.platform == "win32" else shlex.quote(text)
