# The space in which uses that mean the same lie together: its training, and encoding into it.


rule tagged_uses:
    """The sense-tagged uses of SemCor and WordNet, and definitions."""
    input:
        wordnet=upstream("wordnet"),
    output:
        cached("tagged_uses"),
    log:
        LOG,
    benchmark:
        BENCHMARK
    conda:
        ENV
    threads: job_threads
    resources:
        **RESOURCES,
    params:
        **PARAMS,
    shell:
        "{params.python} {params.scripts}/shared/tagged_uses.py --wordnet {input.wordnet:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule train_senses:
    """The weights of a sense space."""
    input:
        tagged=upstream("tagged", "tagged_uses"),
        definitions=upstream("definitions", "encode"),
        model=upstream("model"),
    output:
        cached("train_senses"),
    log:
        LOG,
    benchmark:
        BENCHMARK
    conda:
        ENV
    threads: job_threads
    resources:
        **RESOURCES,
    params:
        **PARAMS,
    shell:
        "{params.python} {params.scripts}/shared/train_senses.py --tagged {input.tagged:q} "
        "--definitions {input.definitions:q} --model {input.model:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule encode_senses:
    """Each use's vector in the sense space."""
    input:
        contexts=upstream(
            "contexts", "sense_sample", "sense_data", "sense_edits", "uses"
        ),
        model=upstream("model"),
        trained=upstream("trained", "train_senses"),
    output:
        cached("encode_senses"),
    log:
        LOG,
    benchmark:
        BENCHMARK
    conda:
        ENV
    threads: job_threads
    resources:
        **RESOURCES,
    params:
        **PARAMS,
    shell:
        "{params.python} {params.scripts}/shared/encode_senses.py --contexts {input.contexts:q} "
        "--model {input.model:q} --trained {input.trained:q} "
        "--out {output:q} {params.settings} 2> {log:q}"
