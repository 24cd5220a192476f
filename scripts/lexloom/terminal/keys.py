"""Single keys from a terminal, without Enter."""

import os
import select
import sys
import termios
import tty
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress


def _typed(terminal: int) -> bytes:
    # Python sees a Ctrl-C that comes just before a blocking call only once the call returns.
    while not select.select([terminal], [], [], 0.1)[0]:
        pass
    return os.read(terminal, 4096)


@contextmanager
def pressed(known: Collection[str]) -> Iterator[Iterator[str]]:
    """The keys among `known`, in lower case, until the terminal closes or Ctrl-D."""
    terminal = sys.stdin.fileno()

    def keys() -> Iterator[str]:
        while (typed := _typed(terminal)) not in (b"", b"\x04"):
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
