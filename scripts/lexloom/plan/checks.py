"""Faults that can be found before any work starts."""

from collections.abc import Iterable
from pathlib import Path

from lexloom.change.word_values import read_binary, read_values
from lexloom.encoder import hub
from lexloom.lexicon import user_files, wordnet_source
from lexloom.plan.steps import Step


def check_inputs(steps: Iterable[Step]) -> None:
    """Models must exist and have their layers, and the user's small files must be readable."""
    for step in steps:
        if step.stage == "encode":
            model = step.sources()["model"][0].settings
            config = hub.read_config(hub.locate(model["model"], model["revision"]))
            hub.check_layers(model["model"], config, step.settings["layers"])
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
