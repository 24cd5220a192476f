"""A sense's word sketch: its collocates by grammatical relation, the highest logDice first.

Fifty uses are too few to count in. So collocations are counted in the whole corpus, and each goes
to the sense of one of its lines: a collocation mostly has one sense (Yarowsky 1993).
"""

from collections import defaultdict
from collections.abc import Iterable

from lexloom.senses.drafting.tables import Row
from lexloom.senses.sampling.collocations import log_dice
from lexloom.senses.sampling.compounds import COMPOUNDS
from lexloom.senses.sampling.sample import Collocate

_FIRST = 10


def sketch(collocates: Iterable[Collocate], frequency: float) -> Row:
    """The fields of a sense with about this `frequency`: all by relation, and the first of any."""
    scored = (
        (round(float(log_dice(x.together, max(frequency, x.together), x.frequency)), 2), x)
        for x in collocates
    )
    groups, first = defaultdict(list), dict[str, Row]()
    for score, x in sorted(scored, key=lambda pair: (-pair[0], pair[1].word, pair[1].relation)):
        row = {"word": x.word, "log_dice": score, "count": x.together, "phrase": x.phrase}
        groups[x.relation].append(row)
        if x.relation != COMPOUNDS:
            first.setdefault(x.word, row)
    return {
        "sketch": [{"relation": name, "collocates": rows} for name, rows in groups.items()],
        "collocates": list(first.values())[:_FIRST],
    }
