"""What the page needs to review pairs, and to follow the decisions."""

from typing import Any

from lexloom.files.errors import LexloomError
from lexloom.files.hashes import digest
from lexloom.pairs.decisions_file import Decisions, read
from lexloom.pairs.relations import RELATIONS, SAME
from lexloom.terminal.progress import notice
from lexloom.thesaurus.published import Published
from lexloom.thesaurus.review.doubtful import doubtful_pairs

_MOST_PAIRS = 3000


def review_data(run: Published) -> dict[str, Any]:
    path, fault = run.decisions_file(), None
    try:
        decided = read(path, run.frequency)
    except (LexloomError, OSError) as error:
        decided, fault = Decisions(), f"The report leaves out your decisions: {error}"
        notice(fault)
    pairs = [] if fault else doubtful_pairs(run, decided)
    return {
        "method": run.method,
        "notice": run.relations_notice,
        "looksUp": run.method_meta.get("relations_lexicon") == "wordnet",
        "fault": fault,
        "file": path.name,
        "project": digest(str(path.resolve())),  # local pages share a browser's storage
        "text": decided.text(),
        "relations": RELATIONS,
        "same": SAME,
        "open": len(pairs),
        "pairs": [[*row[:3], round(100 * row.confidence)] for row in pairs[:_MOST_PAIRS]],
    }
