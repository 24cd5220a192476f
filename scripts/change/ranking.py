"""Write one method's ranking and decisions, for the words that were asked for."""

import shutil
from pathlib import Path

from lexloom.cache import stage
from lexloom.change.ranking.candidates import ranked, read_candidates
from lexloom.change.ranking.chance import has_too_few
from lexloom.change.ranking.measures import TOO_FEW, read_measures, write_measures
from lexloom.change.tables import SENSES, SHARES
from lexloom.files import artifacts
from lexloom.files.tables import write_tsv


def main(
    out: Path, measures: Path, candidates: Path, aligned: list[Path] | None = None
) -> stage.Facts:
    uses = {x.word: min(x.first, x.second) for x in ranked(read_candidates(candidates))}
    found = {word: x for word, x in read_measures(measures).items() if word in uses}
    for word, x in found.items():
        if x.changed is not None and not x.reason and has_too_few(x.changed, uses[word]):
            found[word] = x._replace(reason=TOO_FEW, unsure=True)
    ranking = ([word, float(f"{x.score:.8g}")] for word, x in found.items())
    decisions = ([word, int(x.changed)] for word, x in found.items() if x.changed is not None)
    write_tsv(out / "ranking.tsv", ranking)
    write_tsv(out / "changed.tsv", decisions)
    write_measures(found, out)
    for name in (x for x in (SHARES, SENSES) if (measures / x).exists()):
        shutil.copyfile(measures / name, out / name)
    lengths = [artifacts.read_meta(folder)["vector_length"] for folder in aligned or []]
    facts = {"vector_length": sum(lengths) / len(lengths) if lengths else None}
    return {"published": facts | artifacts.read_meta(measures).get("published", {})}


if __name__ == "__main__":
    stage.run(main)
