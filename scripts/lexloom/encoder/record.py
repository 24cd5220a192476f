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
    if not (folder / "config.json").exists() or Path(name).expanduser().is_dir():
        folder, found = hub.fetch(name, revision)
        if found != revision:
            raise LexloomError(f"The model in {folder} has changed. Delete {record} and run again.")
    return folder, revision


def revisions(records: list[Path]) -> dict[str, str]:
    """Each recorded model's revision, by its name."""
    metas = map(artifacts.read_meta, records)
    return {meta["settings"]["model"]: meta["revision"] for meta in metas}
