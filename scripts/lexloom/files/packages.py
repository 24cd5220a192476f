"""The installed libraries, for work that must not be mixed across their versions."""

from contextlib import suppress
from importlib import metadata


def with_versions(*names: str) -> str:
    """What is no package, as a folder, stands alone."""
    found = []
    for name in names:
        found.append(name)
        with suppress(metadata.PackageNotFoundError):
            found.append(metadata.version(name))
    return " ".join(found)
