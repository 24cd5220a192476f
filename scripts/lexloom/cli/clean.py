"""Remove the cached work that the settings no longer use. Give the settings that you run with."""

import argparse
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexloom.cli.options import ROOT, add_settings, settings_from
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError

if TYPE_CHECKING:
    from lexloom.settings.schema import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_settings(parser)
    parser.add_argument("-n", "--dry-run", action="store_true", help="only list what would go")


def execute(options: argparse.Namespace) -> None:
    from lexloom.cli.locking import sole_run

    settings, size = settings_from(options), 0
    with sole_run(settings.output_folder):
        for folder in _unused(settings):
            size += sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
            print(folder)
            if not options.dry_run:
                shutil.rmtree(folder)
    print(f"{'Would free' if options.dry_run else 'Freed'} {size / 1e6:,.1f} MB.")


def _unused(settings: "Settings") -> list[Path]:
    """A branch that last ran on other texts keeps the work of that run."""
    from lexloom.plan.plan import BRANCHES, Plan, unused
    from lexloom.settings.schema import resolve

    folders = (settings.output_folder / branch for branch in BRANCHES)
    ran = {
        x.name: artifacts.read_meta(x)["settings"] for x in folders if (x / "meta.json").exists()
    }
    now = settings.model_dump()
    same = [branch for branch, last in ran.items() if _texts(branch, last) == _texts(branch, now)]
    if ran and not same:
        last = _texts(*next(iter(ran.items())))
        raise LexloomError(
            f"The last run read {', '.join(last) or 'the sample corpus'}, and these settings "
            "would remove all its work. Give 'clean' the options that you run with."
        )
    plans = [Plan(settings, ROOT / "scripts", same or ["thesaurus"])]
    here = settings.model_dump(include={"output", "compute", "wordnet"})
    plans += [Plan(resolve(ran[x], here), ROOT / "scripts", [x]) for x in ran if x not in same]
    return unused(plans)


def _texts(branch: str, settings: dict[str, Any]) -> list[str]:
    if branch != "change":
        own = settings[branch]
        return [*settings["corpus"], *filter(None, map(own.get, ("data", "poles", "ratings")))]
    change = settings["change"]
    named = [change["data"]] if change["data"] else []
    for side in (change["first"], change["second"]):
        named += [] if change["data"] else side["corpus"] or settings["corpus"]
        named += filter(None, [side["dates"]])
    named += [f"{change['planted']} planted changes"] if change["planted"] else []
    return list(dict.fromkeys([*named, *change["pretraining"]["corpus"]]))
