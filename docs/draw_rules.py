"""Print the workflow's rule graph for code.md, from the inputs that its rules declare."""

from collections import defaultdict
from pathlib import Path

from snakemake.api import SnakemakeApi
from snakemake.settings.types import OutputSettings, ResourceSettings

SNAKEFILE = Path(__file__).resolve().parents[1] / "Snakefile"


def main() -> None:
    with SnakemakeApi(OutputSettings(dryrun=True)) as api:
        rules = list(api.workflow(ResourceSettings(), snakefile=SNAKEFILE)._workflow.rules)
    edges: dict[str, list[str]] = defaultdict(list)
    for rule in rules:
        sources = dict.fromkeys(x for own in rule.input for x in getattr(own, "rules", ()))
        edges[Path(rule.snakefile).stem] += [f"  {x} --> {rule.name}" for x in sources]
    for file, lines in edges.items():
        if lines:
            print(f"`{file}.smk`", "", "```mermaid", "flowchart LR", *lines, "```", "", sep="\n")


if __name__ == "__main__":
    main()
