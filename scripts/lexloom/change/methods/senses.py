"""Sorts a word's uses into senses, and looks for senses that come or go between the periods.

That is change as DWUG defines it (Schlechtweg et al. 2021).
"""

from functools import partial
from typing import Annotated, Any

from pydantic import Field, PositiveInt

from lexloom.change.contextual.sampling import usual_size
from lexloom.change.ranking.chance import WEIGHTS_FILE
from lexloom.change.steps import USUAL_TARGETS, Built, ChangeSteps
from lexloom.dictionary.opening import NONE, WORDNET, dictionary_name, open_dictionary
from lexloom.files.errors import LexloomError
from lexloom.sense_space.clustering import MOST_USES
from lexloom.settings.section import Section
from lexloom.settings.variants import Recipe
from lexloom.steps.sense_space import SenseSteps, linker_for
from lexloom.steps.step import Needs, Step, user_file

_MEANING = {
    "score": "how far its uses in the two periods differ in meaning, from 0 to 1",
    "rule": "it has probably gained or lost a sense",
}


class Senses(Section):
    screen: str | None = None
    words: PositiveInt = 150
    uses: Annotated[int, Field(ge=1, le=MOST_USES // 2)] = 50
    rank: str | None = None
    likeness: Annotated[float, Field(ge=-1, le=1)] = 0.7


def plan(steps: ChangeSteps, recipe: Recipe) -> Built:
    data, senses, by = steps.data, recipe.senses, steps.settings.change.by
    maximum = recipe.uses.max if data.targets else senses.uses
    if 2 * maximum > MOST_USES:
        raise LexloomError(f"Senses take {MOST_USES // 2} uses a period. Lower change.uses.max.")
    screen, rank = (steps.build(name) if name else None for name in (senses.screen, senses.rank))
    uses = steps.uses(
        screen and screen.measures,
        maximum=maximum,
        side=recipe.uses.side,
        seed=recipe.seed,
        most_words=senses.words,
        by=by,
        language=screen and data.language,  # checked only if there is something to fall back on
        respell_in=data.language,
    )
    size = usual_size(maximum, by) * (USUAL_TARGETS if data.targets else senses.words)
    space = SenseSteps(data.shared([]), recipe, "change", data.language)
    linked = {"language": data.language, "fitted": linker_for(recipe)}
    settings = linked | {
        "labels": data.labels,
        "corpora": data.file_names,
        "by": by,
        "likeness": senses.likeness,
        "screen_meaning": screen and screen.meaning,
    }
    tokens = space.encode(uses, size * 3 // 2)
    inputs: dict[str, Any] = {"periods": data.periods, "uses": uses, "tokens": tokens}
    inputs |= {"screen": screen and screen.measures, "rank": rank and rank.measures}
    if glosses := _glosses(steps, uses, linked):
        inputs |= {"glosses": glosses, "gloss_tokens": space.encode(glosses, 0)}
    needs, code = Needs(2000, size / 1e5), (WEIGHTS_FILE,)
    step = Step("change/sense_change", "senses", settings, inputs, needs=needs, code=code)
    meaning = _MEANING | ({"score": rank.meaning["score"]} if rank else {})
    return Built(recipe, step, screen.aligned if screen else [], meaning)


def _glosses(steps: ChangeSteps, uses: Step, linked: dict[str, Any]) -> Step | None:
    name = dictionary_name(steps.settings.change.dictionary, linked["language"], "change")
    if name == NONE:
        return None
    if name == WORDNET:
        inputs = {"uses": uses, "wordnet": steps.data.shared([]).wordnet}
        return Step("change/glosses", name, linked | {"dictionary": name}, inputs)
    file = user_file(name, "change.dictionary")
    chosen, check = linked | {"dictionary": file}, partial(open_dictionary, name, None)
    return Step("change/glosses", file.files[0].name, chosen, {"uses": uses}, check=check)
