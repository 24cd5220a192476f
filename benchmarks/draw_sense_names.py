"""Print, for the twenty most changed words of a run, the first sense that came or went.

Each has its name and three of its uses, for labelling, and no score.
"""

import sys

from lexloom.change.published import PublishedChange
from lexloom.senses.drafting.tables import span

if __name__ == "__main__":
    run = PublishedChange(sys.argv[1])
    senses = run.senses("best")
    for row in sorted(run.ranking("best")[:20], key=lambda x: x["word"]):
        told = [x for x in senses[row["word"]] if x["change"] and x["label"] in row["reason"]]
        if sense := min(told, key=lambda x: row["reason"].index(x["label"]), default=None):
            uses = (str(span(x)) for x in (sense["example"], *sense["dated"]))
            print(row["word"], sense["label"], *uses, sep="\t")
