"""Single keys from a terminal, without Enter."""

import os
import sys
import termios
import tty
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress


@contextmanager
def pressed(known: Collection[str]) -> Iterator[Iterator[str]]:
    """The keys among `known`, in lower case, until the terminal closes or Ctrl-D."""
    terminal = sys.stdin.fileno()

    def keys() -> Iterator[str]:
        while (typed := os.read(terminal, 4096)) not in (b"", b"\x04"):
            # Pasted text, or the "ESC [ 3 ~" of Delete, must not pass for its letters.
            if set(text := typed.decode(errors="replace").lower()) <= set(known):
                yield from text

    before = termios.tcgetattr(terminal)
    tty.setcbreak(terminal)
    try:
        yield keys()
    finally:
        with suppress(termios.error):  # the window was closed
            termios.tcsetattr(terminal, termios.TCSAFLUSH, before)
