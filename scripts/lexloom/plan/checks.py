"""Faults that can be found before any work starts."""

from collections.abc import Iterable
from pathlib import Path

from lexloom.change.word_values import read_binary, read_values
from lexloom.encoder import hub
from lexloom.lexicon import user_files, wordnet_source
from lexloom.plan.steps import Step
from lexloom.polar.ratings import read_probes
from lexloom.substitution.benchmarks import layout
from lexloom.substitution.levels import Levels


def check_inputs(steps: Iterable[Step]) -> None:
    """Models must exist and have their layers, and the user's small files must be readable."""
    for step in steps:
        if step.stage == "encode":
            model = step.sources()["model"][0].settings
            config = hub.read_config(hub.locate(model["model"], model["revision"]))
            from_start = (
                x + hub.depth(config) + 1 if x < 0 else x for x in step.settings["layers"]
            )
            hub.check_layers(model["model"], config, from_start)
        elif step.stage == "model":
            hub.locate(step.settings["model"], step.settings["revision"])
        elif step.stage == "instances":
            Levels(map(Path, step.settings["level_files"]))
            if step.settings["data"]:
                layout.check(Path(step.settings["data"]))
        elif step.stage == "probes":
            read_probes(**step.settings)
        elif step.stage == "wordnet" and step.settings:
            wordnet_source.locate(step.settings["folder"], Path())
        elif step.stage == "change_gold":
            for setting, read in (("graded_file", read_values), ("binary_file", read_binary)):
                if setting in step.settings:
                    read(Path(step.settings[setting]))
        elif (step.stage == "targets" and "file" in step.settings) or (
            step.stage == "vocabulary" and step.files
        ):
            user_files.read_word_list(step.files[0])
        elif step.stage in ("gold", "retrofit") and step.files:
            user_files.read_groups(step.files[0])
