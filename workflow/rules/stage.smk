# The rule that every stage inherits from.


rule stage:
    """The pattern of all stages: each runs the script of its name on the folders that it reads."""
    input:
        RUN.job_inputs,
    output:
        cached("stage"),
    log:
        out("logs/{stage}/{job}.log"),
    benchmark:
        out("benchmarks/{stage}/{job}.tsv")
    conda:
        str(ROOT / "envs" / "lexloom.yaml")
    threads: RUN.threads
    resources:
        mem_mb=lambda wildcards, attempt: needs(wildcards).megabytes(attempt),
        runtime=lambda wildcards, attempt: needs(wildcards).runtime(attempt),
        gpu=lambda wildcards: int(needs(wildcards).gpu),
    params:
        # Snakemake does not compare params that take `output` with those of the last run.
        command=lambda wildcards, output: command(RUN.job(wildcards), RUN.snakemake),
        root=lambda wildcards, output: str(ROOT),
    shell:
        # Snakemake limits the BLAS libraries to the job's threads, but not the tokenizers.
        "RAYON_NUM_THREADS={threads} {params.command} 2> {log:q}"
