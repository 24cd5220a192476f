"""One run at a time for each output folder.

Snakemake's own lock outlives a killed run, and cannot tell that one from a run that still works.
The system frees this one however its holder ends.
"""

from contextlib import AbstractContextManager
from pathlib import Path

from filelock import FileLock, Timeout

from lexloom.files.errors import LexloomError


def lock(output: Path) -> AbstractContextManager[object]:
    """It holds until its `with` ends, or else for as long as it is referred to."""
    try:
        return FileLock(output / ".lock", thread_local=False).acquire(blocking=False)
    except Timeout:
        raise LexloomError(f"Another run is writing to '{output}'. Wait for it to end.") from None
