"""Score one shard of the instances' candidates by the slot ranker, or by a blend."""

from pathlib import Path
from typing import Any

from lexloom.encoder.devices import claim_device
from lexloom.encoder.record import model_files
from lexloom.substitution import rankings
from lexloom.substitution.instances import read_instances
from lexloom.substitution.ranker import AT_ONCE, Ranker
from lexloom.substitution.slots import make_slot
from lexloom.terminal.progress import in_batches
from lexloom.workflow import stage


def main(
    out: Path,
    instances: Path,
    models: list[Path],
    *,
    options: dict[str, Any],
    precision: str = "auto",
    device: str = "auto",
    shard: int = 0,
    shards: int = 1,
) -> None:
    ranker = Ranker([model_files(x)[0] for x in models], claim_device(device), precision, **options)
    ranking: rankings.Ranking = {}
    for batch in in_batches(
        "Ranking", read_instances(instances, shard, shards), AT_ONCE, "targets"
    ):
        slots = [make_slot(x.marked, x.lemma, x.pos, x.candidates) for x in batch]
        ranking |= rankings.of_pools(batch, ranker.scores(slots))
    rankings.write_ranking(ranking, out / rankings.FILE)


if __name__ == "__main__":
    stage.run(main)
