"""The `model` artifact: which files a run's vectors come from."""

from pathlib import Path

from lexloom import artifacts
from lexloom.errors import LexloomError


def model_files(record: Path) -> tuple[Path, str]:
    """The recorded folder and revision. Jobs load from there, and so need no network."""
    meta = artifacts.read_meta(record)
    folder = Path(meta["folder"])
    if not (folder / "config.json").exists():
        from lexloom.encoder import hub

        # The hub's cache was cleared or moved: the same commit will do.
        folder, revision = hub.fetch(meta["settings"]["model"], meta["revision"])
        if revision != meta["revision"]:
            raise LexloomError(f"The model in {folder} has changed. Delete {record} and run again.")
    return folder, meta["revision"]


def revisions(records: list[Path]) -> dict[str, str]:
    """Each recorded model's revision, by its name."""
    metas = map(artifacts.read_meta, records)
    return {meta["settings"]["model"]: meta["revision"] for meta in metas}
