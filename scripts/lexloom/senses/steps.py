"""The steps of the senses branch."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from lexloom.corpus.tagging import installed_pipeline
from lexloom.dictionary.opening import NONE, WORDNET, dictionary_name, open_dictionary
from lexloom.files.errors import LexloomError
from lexloom.files.text import read_lines
from lexloom.lexicon.languages import language_of
from lexloom.lexicon.user_files import read_word_list
from lexloom.senses.drafting.edits import read_edits
from lexloom.senses.method_steps import options_of
from lexloom.senses.sampling import keywords
from lexloom.senses.scoring import benchmarks
from lexloom.senses.settings import Variants
from lexloom.steps.methods import method_step
from lexloom.steps.publishing import Folder, publish_step
from lexloom.steps.sense_space import SenseSteps, linker_for
from lexloom.steps.shared import SharedSteps, model_step
from lexloom.steps.step import Needs, Step, UserFiles, user_file, user_folder

_BYTES_A_USE = 300  # in a benchmark's files


def plan(shared: SharedSteps) -> Step:
    settings, senses, variants = shared.settings, shared.settings.senses, Variants(shared.settings)
    if senses.data and senses.words:
        raise LexloomError("senses.data brings its own words. Unset it, or senses.words.")
    if senses.lexicon == "wordnet" and settings.language != "en":
        raise LexloomError("WordNet is English only. Correct the setting senses.lexicon.")
    if senses.reference and senses.choose != "keywords":
        raise LexloomError(
            "senses.reference serves to find keywords. Set senses.choose to keywords."
        )
    recipes = {name: variants.recipe(name) for name in variants.expand(senses.methods)}
    draw = _benchmark if senses.data else _from_corpus
    sample, size = draw(shared, linker_for(*recipes.values()))
    language, edits = sample.settings["language"], read_edits(Path(senses.edits).expanduser())
    folders, induced, needs = {}, {}, Needs(1500 + size / 200, size / 100_000)
    for name, recipe in recipes.items():
        space = SenseSteps(shared, recipe, "senses", language)
        inputs: dict[str, Any] = {"sample": sample, "tokens": space.encode(sample, size)}
        linked: dict[str, Any] = {"language": language, "fitted": linker_for(recipe)}
        options = linked | {"options": options_of(recipe.model_dump())}
        induced[name] = method_step("senses/induce", recipe, "senses", options, inputs, needs=needs)
        # By the edits' rows, so that a comment or a change of separator costs nothing.
        sources = {"sample": sample, "clusters": induced[name]}
        lines = Step("senses/sense_lines", name, linked | {"edits": edits}, sources, needs=needs)
        inputs = inputs | sources | {"lines": lines, "line_tokens": space.encode(lines, size // 5)}
        parts = [_entries(shared, inputs, linked, needs), *filter(None, [space.trained])]
        folders[name] = Folder(parts, {"settings": recipe.model_dump()})
    inputs = {"sample": sample, "clusters": list(induced.values())}
    score = Step("senses/score_senses", sample.label, {"methods": list(induced)}, inputs)
    top = Folder([score], {"settings": settings.of_branch("senses")})
    return publish_step("senses", top, folders)


def _lexicon(shared: SharedSteps, language: str) -> bool:
    """Whether WordNet names the neighbours' relations."""
    is_usual = language == "en" and shared.word_source == "wordnet"
    chosen = shared.settings.senses.lexicon
    return chosen == "wordnet" or (chosen == "auto" and is_usual)


def _sample_step(
    shared: SharedSteps,
    script: str,
    label: str,
    chosen: dict[str, Any],
    inputs: dict[str, Any],
    needs: Needs,
) -> Step:
    """With the dictionary, and a check of the user's files."""
    name = dictionary_name(shared.settings.senses.dictionary, chosen["language"])
    chosen["dictionary"] = name if name in (WORDNET, NONE) else user_file(name, "senses.dictionary")
    if name == WORDNET or _lexicon(shared, chosen["language"]):
        inputs = inputs | {"wordnet": shared.wordnet}
    readers: dict[str, Callable[[Path], object]] = {
        "words": read_word_list,
        "reference": keywords.from_file,
        "dictionary": lambda path: open_dictionary(str(path), None),
    }

    def check() -> None:
        for setting, read in readers.items():
            if isinstance(given := chosen.get(setting), UserFiles):
                read(given.files[0])

    return Step(script, label, chosen, inputs, needs=needs, check=check)


def _from_corpus(shared: SharedSteps, fitted: UserFiles) -> tuple[Step, int]:
    """The step, and about how many uses it draws."""
    settings, senses = shared.settings, shared.settings.senses
    chosen: dict[str, Any] = {"size": senses.size, "choose": senses.choose}
    if senses.reference:
        chosen["reference"] = user_file(senses.reference, "senses.reference")
    label, words = f"{senses.choose}-{senses.size}", min(senses.size, shared.vocabulary_size)
    if senses.words:
        chosen = {"words": (listed := user_file(senses.words, "senses.words"))}
        label, words = listed.files[0].name, listed.files[0].stat().st_size // 7 + 1
    chosen |= {
        "language": settings.language,
        "fitted": fitted,
        "uses": senses.uses,
        "fewest": settings.contexts.min,
        "lengths": [settings.contexts.shortest, settings.contexts.longest],
        "background": senses.background,
        "seed": settings.seed,
    }
    sentences = shared.sentences
    usual = None if settings.language == "en" else installed_pipeline(settings.language)
    if parser := usual if senses.parser == "auto" else senses.parser:
        sentences = shared.parses(sentences, parser)
    inputs = {
        "sentences": sentences,
        "counts": shared.counts,
        "vocabulary": shared.vocabulary,
    }
    uses = words * senses.uses
    needs = Needs(2000 + shared.corpus_words / 50_000 + uses / 500, shared.corpus_words / 5e6)
    step = _sample_step(shared, "senses/sense_sample", label, chosen, inputs, needs)
    return step, min(uses + senses.background, shared.corpus_words // 15)


def _benchmark(shared: SharedSteps, fitted: UserFiles) -> tuple[Step, int]:
    settings, given = shared.settings, shared.settings.senses.data
    layout = benchmarks.detect(folder := Path(given).expanduser())
    data = user_folder(given, layout.uses + layout.gold)
    assert isinstance(data, UserFiles)
    language = language_of(read_lines(folder / layout.uses[0]), settings.language)
    chosen = {"data": data, "language": language, "fitted": fitted}
    step = _sample_step(shared, "senses/sense_data", folder.name, chosen, {}, Needs(2000))
    return step, sum(file.stat().st_size for file in data.files) // _BYTES_A_USE


def _entries(
    shared: SharedSteps, inputs: dict[str, Any], linked: dict[str, Any], needs: Needs
) -> Step:
    chosen = linked | ({} if shared.settings.senses.data else {"corpus": shared.file_names})
    if _lexicon(shared, linked["language"]):
        inputs = inputs | {"wordnet": shared.wordnet}
    if definer := shared.settings.senses.definer:
        inputs = inputs | {"definer": model_step(definer, None)}
        needs = needs._replace(mem_mb=needs.mem_mb + 3000, minutes=100 * needs.minutes, threads=4)
    return Step("senses/entries", inputs["clusters"].label, chosen, inputs, needs=needs)
