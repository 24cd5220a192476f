"""A definition for a sense: the dictionary's, or else a draft from the corpus's own words."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from lexloom.senses.drafting.edits import DEFINE
from lexloom.senses.drafting.senses import WordSenses
from lexloom.senses.sampling.sample import Use

Row = dict[str, Any]
_UNLINKED = 0.6  # the chance of a gap in the dictionary, from which its definition is not used
_LEAST_LIKENESS = 0.7  # of a defining sentence and its sense
_MOST_DEFINING = 3
_OPENING = re.compile(r"(?:In (?:[\w-]+,? ){0,3}[\w-]+, )?(?:an? |the term )?[\"“]?", re.IGNORECASE)
_DEFINITION = re.compile(
    r"[\"”]? (?:(?:is|are) (?:defined as |(?=(?:an?|any|the) ))|refers to |means )"
    # A superlative or a judgement says something of a thing, and not what it is.
    r"(?!(?:an?|the) (?:most|only|main|first|second|\w+est|major|very|common|important|key)\b)"
    r"([^;:]{15,200}?)(?:[;:]|, (?:and|but|such as|although)\b|\.?$)"
)


def of_sense(senses: WordSenses, number: int) -> Row:
    """`missing` is the chance that the dictionary lacks the sense."""
    found: Row = {"definition": None, "source": None, "draft": False, "missing": 1.0}
    linker, uses = senses.linker, senses.vectors[senses.members[number]]
    if listed := senses.listed(senses.pos[number]):
        nearest = listed.senses[int(linker.chances(listed, uses).sum(0).argmax())]
        found["missing"] = (missing := linker.missing(listed, uses)) and round(missing, 2)
        if (missing or 0) < _UNLINKED:
            found |= {"definition": nearest.definition, "source": nearest.id}
    if written := senses.grouping.edits[number, DEFINE]:
        return found | {"definition": written[-1].value}
    draft = not found["definition"] and _drafted(senses, number)
    return found | {"definition": draft, "draft": True} if draft else found


def defining(uses: Sequence[Use]) -> list[tuple[Use, str]]:
    """Those that say what their word is, each with what it says."""
    opening = (use for use in uses if _OPENING.fullmatch(use.text[: use.start]))
    found = ((use, _DEFINITION.match(use.text, use.end)) for use in opening)
    return [(use, said[1]) for use, said in found if said][:_MOST_DEFINING]


def _drafted(senses: WordSenses, number: int) -> str | None:
    """From the defining sentence that is nearest to the sense, if any is near."""
    if not (found := defining(senses.word.defining)):
        return None
    likeness = senses.embed([use.marked for use, _ in found]) @ senses.grouping.centres.T
    own = np.where(likeness.argmax(1) == number - 1, likeness[:, number - 1], 0)
    return found[int(own.argmax())][1] if own.max() >= _LEAST_LIKENESS else None
