"""The work list for revising a dictionary: what it lacks, and what the corpus does not show."""

from collections.abc import Sequence

from lexloom.contexts.marking import Marked
from lexloom.senses.drafting.tables import Row, is_flagged


def gaps(entries: Sequence[Row]) -> dict[str, list[Row]]:
    """Each list has the commonest first."""
    missing = [
        {
            "word": entry["word"],
            **{name: sense[name] for name in ("pos", "sense", "frequency")},
            "chance": sense["missing"],
            **{name: sense[name] for name in ("definition", "draft")},
            "label": sense["label"],
            "example": str(Marked(*(sense["examples"][0][x] for x in Marked._fields))),
        }
        for entry in entries
        for sense in entry["senses"]
        if is_flagged(sense)
    ]
    commonest = sorted(entries, key=lambda entry: -entry["frequency"])
    return {
        "missing": sorted(missing, key=lambda row: -row["frequency"]),
        "unseen": [{"word": entry["word"], **x} for entry in commonest for x in entry["unseen"]],
    }
