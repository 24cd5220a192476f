"""A definition for a sense: the dictionary's, or else a draft from the corpus's own words."""

import re
from collections.abc import Sequence

import numpy as np

from lexloom.dictionary.senses import Sense
from lexloom.senses.drafting.definer import Definer
from lexloom.senses.drafting.edits import DEFINE
from lexloom.senses.drafting.senses import WordSenses
from lexloom.senses.drafting.tables import Row, span
from lexloom.senses.sampling.sample import Use

_UNLINKED = 0.6  # the chance of a gap in the dictionary, from which its definition is not used
_SECOND_CHOICE, _AS_WELL = 0.15, 0.2  # shares of the uses that a further definition fits
_DEFINES_A_SENSE = 0.7  # of a defining sentence and its sense
_MOST_DEFINING = 3
_AROUND = 4  # words on each side
_OPENING = re.compile(r"(?:In (?:[\w-]+,? ){0,3}[\w-]+, )?(?:an? |the term )?[\"“]?", re.IGNORECASE)
_DEFINITION = re.compile(
    r"[\"”]? (?:(?:is|are) (?:defined as |(?=(?:an?|any|the) ))|refers to |means )"
    # A superlative or a judgement says something of a thing, and not what it is.
    r"(?!(?:an?|the) (?:most|only|main|first|second|\w+est|major|very|common|important|key)\b)"
    r"([^;:]{15,200}?)(?:[;:]|, (?:and|but|such as|although)\b|\.?$)"
)


def of_senses(senses: WordSenses) -> dict[int, Row]:
    """Each one's link to the dictionary. `missing` is the chance that it has none that fits."""
    found: dict[int, Row] = {}
    likely: dict[int, list[tuple[float, Sense]]] = {}
    for n, rows in senses.members.items():
        found[n] = dict.fromkeys(("definition", "source", "also"))
        found[n] |= {"draft": False, "missing": 1.0 if senses.word.has_dictionary else None}
        if listed := senses.listed(senses.pos[n]):
            missing = senses.linker.missing(listed, senses.vectors[rows])
            found[n]["missing"] = missing and round(missing, 2)
            chances = senses.linker.chances(listed, senses.vectors[rows]).mean(0)
            ranked = [(chances[x], listed.senses[x]) for x in np.argsort(-chances).tolist()]
            if (missing or 0) < _UNLINKED:
                likely[n] = ranked
            else:
                found[n]["also"] = ranked[0][1].definition
    # The surest link comes first, and another sense takes the same only if it has no second choice.
    taken: set[str] = set()
    for field in ("definition", "also"):
        for n in sorted(likely, key=lambda n: -likely[n][0][0]):
            beyond_a_stray = max(_AS_WELL, 1.5 / senses.members[n].sum())
            least = _SECOND_CHOICE if field == "definition" else beyond_a_stray
            free = (x for chance, x in likely[n] if x.id not in taken and chance >= least)
            if sense := next(free, likely[n][0][1] if field == "definition" else None):
                found[n] |= {field: sense.definition, "source": found[n]["source"] or sense.id}
                taken.add(sense.id)
    for n, row in found.items():
        if written := senses.grouping.edits[n, DEFINE]:
            row |= {"definition": written[-1].value, "also": None}
        elif not row["definition"] and (draft := _drafted(senses, n)):
            row |= {"definition": draft, "draft": True}
    return found


def add_drafts(entry: Row, language: str, definer: Definer | None) -> None:
    """For the senses that neither the dictionary nor a user defines. It needs the neighbours."""
    for sense in (x for x in entry["senses"] if x["draft"] or not x["definition"]):
        draft = (definer and definer(entry["word"], sense)) or sense["definition"]
        if not draft and language == "en":
            draft = f"as in “{span(sense['examples'][0]).near(_AROUND).text}”"
            if near := [x["word"] for x in sense["neighbours"] if x["relation"] != "opposite"]:
                draft = f"similar to {' or '.join(near[:2])}, {draft}"
        sense |= {"definition": draft, "draft": bool(draft)}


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
    fit = np.where(likeness.argmax(1) == number - 1, likeness[:, number - 1], 0)
    return found[int(fit.argmax())][1] if fit.max() >= _DEFINES_A_SENSE else None
