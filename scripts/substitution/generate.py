"""Generate substitutes for one shard of the instances, without looking at their candidates."""

from pathlib import Path
from typing import Any

from lexloom.encoder.devices import claim_device
from lexloom.encoder.record import model_files
from lexloom.lexicon.inflection import Reading
from lexloom.substitution import rankings
from lexloom.substitution.generation import Generator, Request
from lexloom.substitution.instances import read_instances
from lexloom.substitution.ranker import AT_ONCE, Ranker
from lexloom.terminal.progress import in_batches
from lexloom.workflow import stage
from lexloom.workflow.published import PublishedBranch


def main(
    out: Path,
    instances: Path,
    models: list[Path],
    *,
    options: dict[str, Any],
    thesaurus: str | None = None,
    precision: str = "auto",
    device: str = "auto",
    shard: int = 0,
    shards: int = 1,
) -> None:
    run = PublishedBranch(thesaurus, "thesaurus", "thesaurus", "lexloom run") if thesaurus else None
    folders, ranking = [model_files(model)[0] for model in models], {}
    generator = Generator(Ranker(folders, claim_device(device), precision, **options), run)
    for batch in in_batches(
        "Generating", read_instances(instances, shard, shards), AT_ONCE, "targets"
    ):
        requests = [Request(x.marked, Reading(x.lemma.lower(), x.pos)) for x in batch]
        for instance, found in zip(batch, generator.generate(requests), strict=True):
            ranking[instance.id] = {x.reading.lemma: x.score for x in found}
    rankings.write_ranking(ranking, out / rankings.FILE)


if __name__ == "__main__":
    stage.run(main)
