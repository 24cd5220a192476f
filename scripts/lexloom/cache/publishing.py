"""Replacing a branch's published folder, whole or not at all."""

import os
import shutil
from pathlib import Path, PurePosixPath
from typing import Any

from lexloom.files import artifacts
from lexloom.files.hashes import file_digest

REPORT_STAMPS = ".report_page-*"
PUBLISHED = ".published"  # marks a cached folder whose run came to its end


def publish(
    stamp: Path, branch: str, folders: dict[str, Any], origin: dict[str, Any], *inputs: list[Path]
) -> None:
    """`folders` is from `publish_step`, and `inputs` are the parts and models that it numbers."""
    results, (parts, models) = stamp.parents[1], inputs
    old, sizes, digests = artifacts.current(stamp.parent), dict[str, int](), dict[str, str]()
    before = artifacts.read_meta(old) if (old / artifacts.META).exists() else {}
    earlier = before.get("digests", {})
    with artifacts.writing(stamp.parent) as new:
        for name in sorted(folders, reverse=True):  # the branch's own last, as it lists all files
            (new / name).mkdir(parents=True, exist_ok=True)
            meta, its_parts = folders[name]["meta"], [parts[n] for n in folders[name]["parts"]]
            for part in its_parts:
                made = artifacts.read_meta(part)
                meta |= made.get("published", {})
                for file, size in made["sizes"].items():
                    if file.startswith("."):  # kept for later jobs
                        continue
                    path = PurePosixPath(name, file).as_posix()
                    sizes[path], digests[path] = size, file_digest(part / file)
                    # An unchanged result keeps its time, and whatever was added to it.
                    stays = earlier.get(path) == digests[path] and _is_whole(old / path, size)
                    _place(old / path if stays else part / file, new / path, link=stays)
            if name:
                used = folders[name]["models"].items()
                meta["model_revisions"] = {
                    x: artifacts.read_meta(models[n])["revision"] for x, n in used
                }
                meta["parts"] = [f"{part.parent.name}/{part.name}" for part in its_parts]
            else:
                meta |= {"sizes": sizes, "digests": digests, "origin": origin}
            artifacts.write_meta(new / name, f"{branch}-method" if name else branch, **meta)
            sizes[f"{name}/{artifacts.META}"] = 1  # only its presence is checked
        (new / stamp.name).touch()
        for file in _others(old, before, new):
            _place(file, new / file.relative_to(old), link=True)
        for folder in results.glob("cache/*/[!.]*-*/"):
            if folder.name[-10:] in origin["lineage"].values():
                (folder / PUBLISHED).touch()
        for outdated in results.glob(REPORT_STAMPS):
            outdated.unlink(missing_ok=True)


def _is_whole(file: Path, size: int) -> bool:
    """A longer one counts: it may be a survey that someone has filled in."""
    return file.is_file() and file.stat().st_size >= size


def _place(source: Path, target: Path, *, link: bool) -> None:
    """The cache's files are copied, so that editing a published one leaves them as they are."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        (os.link if link else shutil.copyfile)(source, target, follow_symlinks=False)
    except OSError:  # some file systems have no links
        shutil.copy2(source, target, follow_symlinks=False)


def _others(old: Path, meta: dict[str, Any], new: Path) -> list[Path]:
    """The files that users have put there."""
    ours = {*meta.get("sizes", ()), *artifacts.file_sizes(new)}
    if meta and "sizes" not in meta:  # the first release did not list its own
        names = {x.name for x in new.glob("*/*")} | {"vectors.txt"}
        tables = meta["settings"][meta["format"]].get("tables", ())
        ours |= {f"{method}/{name}" for method in meta["methods"] for name in names}
        ours |= {f"tables/{name}.{ending}" for name in tables for ending in ("tsv", "tex")}
        ours |= {f"figures/{x.name}" for x in old.glob("figures/*") if "sweeps.tsv" in ours}
    files = (x for x in old.rglob("*") if x.is_symlink() or not x.is_dir())
    others = (x for x in files if x.relative_to(old).as_posix() not in ours)
    return [file for file in others if not file.name.startswith(".publish-")]


def is_complete(folder: Path) -> bool:
    sizes = artifacts.read_meta(folder)["sizes"] if (folder / artifacts.META).exists() else None
    return bool(sizes and all(_is_whole(folder / name, size) for name, size in sizes.items()))
