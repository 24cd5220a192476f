"""Score one shard of the instances' candidates in the target's place, or generate substitutes."""

from pathlib import Path
from typing import Any

from lexloom.cache import stage
from lexloom.encoder.devices import claim_device
from lexloom.encoder.engine import Engine
from lexloom.encoder.record import model_files
from lexloom.files.tree import ROOT
from lexloom.lexicon.wordnet_source import stored
from lexloom.substitution.benchmarks.instances import Scores, read_instances, write_ranking
from lexloom.substitution.generation.generator import Generator
from lexloom.substitution.published import ThesaurusRun
from lexloom.substitution.weighing.slots import SlotRanker
from lexloom.substitution.weighing.weigher import Weigher
from lexloom.terminal.progress import in_batches

_AT_ONCE = 100  # targets, whose candidates' vectors are held together


def main(
    out: Path,
    instances: Path,
    encoder: Path,
    senses: Path | None = None,
    fluency: Path | None = None,
    wordnet: Path | None = None,
    *,
    slot: dict[str, Any],
    weights: str | None = None,  # those of `weighed`, from the workflow's root
    generate: bool = False,
    thesaurus: str | None = None,
    precision: str = "auto",
    device: str = "auto",
    shard: int = 0,
    shards: int = 1,
) -> None:
    records = {"encoder": encoder, "senses": senses, "fluency": fluency}
    models = {part: model_files(record)[0] for part, record in records.items() if record}
    ranker: SlotRanker | Weigher | Generator
    if weights is None or wordnet is None:
        ranker = SlotRanker(Engine(models["encoder"], claim_device(device), precision), **slot)
    else:
        database = stored(wordnet)
        ranker = Weigher(models, ROOT / weights, database, slot, claim_device(device), precision)
        if generate:
            relations = ThesaurusRun(thesaurus).relations if thesaurus else None
            ranker = Generator(ranker, models.get("fluency"), relations)
    ranking: dict[str, Scores] = {}
    title = "Generating" if generate else "Ranking"
    for batch in in_batches(title, read_instances(instances, shard, shards), _AT_ONCE, "targets"):
        ranking.update(zip((x.id for x in batch), ranker.answers(batch), strict=True))
    write_ranking(ranking, out)


if __name__ == "__main__":
    stage.run(main)
