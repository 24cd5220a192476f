"""The `model` artifact: which files a run's vectors come from."""

from pathlib import Path

from lexloom.encoder import hub
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError


def model_files(record: Path) -> tuple[Path, str]:
    """The recorded folder and revision. Jobs load from there, and so need no network."""
    meta = artifacts.read_meta(record)
    folder = Path(meta["folder"])
    name, revision = meta["settings"]["model"], meta["revision"]
    # The hub's cache may have been cleared or moved, and a user's folder written again.
    if not hub.is_complete(folder) or Path(name).expanduser().is_dir():
        folder = hub.fetch(name, revision)
        if not hub.is_at(name, folder, revision):
            raise LexloomError(f"The model in {folder} has changed. Delete {record} and run again.")
    return folder, revision
