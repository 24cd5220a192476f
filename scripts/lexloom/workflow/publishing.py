"""Replacing a branch's published folder, whole or not at all."""

import os
import shutil
from pathlib import Path, PurePosixPath
from typing import Any

from lexloom.files import artifacts

REPORT_STAMPS = ".report_page-*"
PUBLISHED = ".published"  # marks a cached folder whose run came to its end


def publish(
    stamp: Path, branch: str, folders: dict[str, Any], origin: dict[str, Any], *inputs: list[Path]
) -> None:
    """`folders` is from `publish_step`, and `inputs` are the parts and models that it numbers."""
    results, (parts, models) = stamp.parents[1], inputs
    old, sources = artifacts.current(stamp.parent), dict[str, str]()
    before = artifacts.read_meta(old) if (old / artifacts.META).exists() else {}
    with artifacts.writing(stamp.parent) as new:
        for name in sorted(folders, reverse=True):  # the branch's own last, as it lists all files
            (new / name).mkdir(parents=True, exist_ok=True)
            meta, own = folders[name]["meta"], [parts[n] for n in folders[name]["parts"]]
            for part in own:
                made = artifacts.read_meta(part)
                meta |= made.get("published", {})
                for file in made["sizes"]:
                    sources[path := str(PurePosixPath(name, file))] = made["origin"]["key"]
                    is_same = before.get("sources", {}).get(path) == sources[path]
                    is_same = is_same and _size(old / path) == made["sizes"][file]
                    _place(old / path if is_same else part / file, new / path, link=is_same)
            if name:
                used = folders[name]["models"].items()
                meta["model_revisions"] = {
                    x: artifacts.read_meta(models[n])["revision"] for x, n in used
                }
                meta["parts"] = [f"{part.parent.name}/{part.name}" for part in own]
            else:
                meta |= {"sizes": artifacts.file_sizes(new), "sources": sources, "origin": origin}
            artifacts.write_meta(new / name, f"{branch}-method" if name else branch, **meta)
        (new / stamp.name).touch()
        for file in _others(old, before, new):
            _place(file, new / file.relative_to(old), link=True)
        for folder in results.glob("cache/*/[!.]*-*/"):
            if folder.name[-10:] in origin["lineage"].values():
                (folder / PUBLISHED).touch()
        for outdated in results.glob(REPORT_STAMPS):
            outdated.unlink(missing_ok=True)


def _size(file: Path) -> int | None:
    return file.stat().st_size if file.is_file() else None


def _place(source: Path, target: Path, *, link: bool) -> None:
    """The cache's files are copied, so that editing a published one leaves them as they are."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        (os.link if link else shutil.copyfile)(source, target, follow_symlinks=False)
    except OSError:  # some file systems have no links
        shutil.copy2(source, target, follow_symlinks=False)


def _others(old: Path, meta: dict[str, Any], new: Path) -> list[Path]:
    """The files that users have put there. The first release did not list its own."""
    names = {file.name for file in new.glob("*/*")} | {"vectors.txt"}

    def is_ours(file: Path) -> bool:
        path = file.relative_to(old)
        if (new / path).exists() or file.name.startswith((".publish-", ".snakemake_timestamp")):
            return True
        if "sizes" in meta:
            return path.as_posix() in meta["sizes"]
        is_method = file.name in names and (file.parent / artifacts.META).exists()
        return is_method or any(map(path.match, ("tables/*.tsv", "tables/*.tex", "figures/*.svg")))

    return [x for x in old.rglob("*") if (x.is_symlink() or not x.is_dir()) and not is_ours(x)]


def forget_if_incomplete(folder: Path) -> None:
    """So that it is published again. An edited file is no cause: it may be a filled-in survey."""
    for stamp in folder.glob(".publish-*"):
        sizes = artifacts.read_meta(folder)["sizes"] if (folder / artifacts.META).exists() else None
        if not (sizes and all((folder / name).exists() for name in sizes)):
            stamp.unlink()
