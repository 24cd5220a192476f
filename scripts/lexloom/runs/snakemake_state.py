"""All that Lexloom takes from Snakemake beyond its documented interface, each with the reason."""

from pathlib import Path
from typing import Any

from snakemake.io import IOFile


class SnakemakeState:
    """Snakemake tells a Snakefile neither what it was asked, nor whether it will run any job.

    Both are known once it builds its graph, so only input functions may call these methods.
    """

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        self.is_module: bool = not workflow.modifier.is_main_snakefile()
        self.is_on_a_node: bool = not workflow.is_main_process
        self.uses_conda = any(
            method.name == "CONDA" for method in workflow.deployment_settings.deployment_method
        )
        self._outdated: set[str] = set()

    def runs_jobs(self) -> bool:
        workflow = self._workflow
        return bool(workflow.executor_plugin and not (workflow.dryrun or workflow.touch))

    @property
    def local_cores(self) -> int | None:
        """Those that the jobs share; none if each is submitted to a cluster."""
        is_local = self._workflow.local_exec and not self.is_on_a_node
        return self._workflow.resource_settings.cores if is_local else None

    @property
    def runs_handlers(self) -> bool:
        """Whether our `onstart` will be called."""
        return not (self.is_module or self._workflow.execution_settings.no_hooks)

    def target_files(self) -> list[Path]:
        return list(map(Path, self._workflow.dag.targetfiles))

    def is_forced(self, output: Path) -> bool:
        """By the user. Snakemake does not carry that on through `ancient` inputs, so we must."""
        dag, name = self._workflow.dag, str(output)
        is_named = name in dag.forcefiles and name not in self._outdated
        return is_named or any(rule.is_producer(name) for rule in dag.forcerules)

    def mark_outdated(self, output: Path) -> None:
        """The documented ways go by times and by `.snakemake/`, and a copy keeps neither."""
        if not self.is_forced(output):
            self._outdated.add(str(output))
            self._workflow.dag.forcefiles.add(str(output))

    def mark_fresh(self, output: Path) -> None:
        """Our default profile turns Snakemake's other re-run triggers off. A module has none."""
        if len(self._workflow.rerun_triggers) > 1:
            self._workflow.persistence.cleanup_metadata(IOFile(output))

    def descriptions(self) -> dict[str, str]:
        """Each rule's docstring, which Snakemake's log of a job lacks."""
        return {rule.name: rule.docstring for rule in self._workflow.rules}

    def limit_gpu_models(self) -> None:
        """SLURM's executor asks for a GPU wherever it finds a model, even for none of them."""
        for resources in (rule.resources for rule in self._workflow.rules):
            if "gpu_model" in resources and "gpu" in resources:
                resources["gpu_model"] = _only_with_a_gpu(resources["gpu_model"], resources["gpu"])


def _only_with_a_gpu(model: Any, gpu: Any) -> Any:
    def chosen(wildcards: Any, **given: Any) -> Any:
        has_gpu = gpu.evaluate(wildcards, **given).value
        return model.evaluate(wildcards, **given).value if has_gpu else None

    return chosen
