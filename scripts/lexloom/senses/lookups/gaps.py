"""The work list for revising a dictionary: what it lacks, and what the corpus does not show."""

from collections.abc import Sequence

from lexloom.senses.drafting.tables import Row, is_flagged, span


def gaps(entries: Sequence[Row]) -> dict[str, list[Row]]:
    """Each list has the commonest first."""
    missing = [
        {
            "word": entry["word"],
            **{name: sense[name] for name in ("pos", "sense", "frequency")},
            "chance": sense["missing"],
            **{name: sense[name] for name in ("definition", "draft", "label")},
            "example": str(span(sense["examples"][0])),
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
