# What each neighbour is to its word, and the training of the weights that tell.


rule relations:
    """What each neighbour is to its word: a synonym, a sibling, an opposite."""
    input:
        vocabulary=upstream("vocabulary"),
        counts=upstream("counts", "count"),
        neighbours=upstream("neighbours", "neighbours", "rerank"),
        uses=upstream("uses", "whiten"),
        alone=upstream("alone", "vectors"),
        wordnet=upstream("wordnet"),
        abbreviations=upstream("abbreviations"),
        trained=upstream("trained", "train_relations"),
        model=upstream("model"),
    output:
        cached("relations"),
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
        "{params.python} {params.scripts}/thesaurus/relations.py "
        "--vocabulary {input.vocabulary:q} --counts {input.counts:q} "
        "--neighbours {input.neighbours:q} --uses {input.uses:q} "
        "--alone {input.alone:q} --wordnet {input.wordnet:q} "
        "--abbreviations {input.abbreviations:q} --trained {input.trained:q} "
        "--model {input.model:q} --out {output:q} {params.settings} 2> {log:q}"


rule synonym_groups:
    """WordNet's synonyms, each as a sentence of its own."""
    input:
        wordnet=upstream("wordnet"),
    output:
        cached("synonym_groups"),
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
        "{params.python} {params.scripts}/thesaurus/synonym_groups.py "
        "--wordnet {input.wordnet:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule train_relations:
    """Weights for relations, from this corpus and WordNet."""
    input:
        vocabulary=upstream("vocabulary"),
        counts=upstream("counts", "count"),
        neighbours=upstream("neighbours", "neighbours", "rerank"),
        uses=upstream("uses", "whiten"),
        alone=upstream("alone", "vectors"),
        wordnet=upstream("wordnet"),
        groups=upstream("groups", "synonym_groups"),
        members=upstream("members", "vectors"),
    output:
        cached("train_relations"),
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
        "{params.python} {params.scripts}/thesaurus/train_relations.py "
        "--vocabulary {input.vocabulary:q} --counts {input.counts:q} "
        "--neighbours {input.neighbours:q} --uses {input.uses:q} "
        "--alone {input.alone:q} --wordnet {input.wordnet:q} "
        "--groups {input.groups:q} --members {input.members:q} "
        "--out {output:q} {params.settings} 2> {log:q}"
