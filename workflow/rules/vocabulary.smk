# The stages that choose the words, for all branches. With collocations, `count` and `vocabulary`
# run twice: first as a trial that chooses among them.


rule pairs:
    """Counts of phrases."""
    input:
        sentences=upstream("sentences", "sentences", "tag"),
        wordnet=upstream("wordnet"),
    output:
        cached("pairs"),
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
        "{params.python} {params.scripts}/shared/pairs.py --sentences {input.sentences:q} "
        "--wordnet {input.wordnet:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule collocations:
    """The phrases that are terms."""
    input:
        pairs=upstream("pairs"),
    output:
        cached("collocations"),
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
        "{params.python} {params.scripts}/shared/collocations.py --pairs {input.pairs:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule abbreviations:
    """The abbreviations that the corpus defines."""
    input:
        sentences=upstream("sentences", "sentences", "tag"),
    output:
        cached("abbreviations"),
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
        "{params.python} {params.scripts}/shared/abbreviations.py --sentences {input.sentences:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule count:
    """Counts of lemmas and forms."""
    input:
        sentences=upstream("sentences", "sentences", "tag"),
        wordnet=upstream("wordnet"),
        collocations=upstream("collocations", "collocations", "vocabulary"),
        abbreviations=upstream("abbreviations"),
    output:
        cached("count"),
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
        "{params.python} {params.scripts}/shared/count.py --sentences {input.sentences:q} "
        "--wordnet {input.wordnet:q} --collocations {input.collocations:q} "
        "--abbreviations {input.abbreviations:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule vocabulary:
    """The words to describe."""
    input:
        counts=upstream("counts", "count"),
        wordnet=upstream("wordnet"),
        collocations=upstream("collocations", "collocations", "vocabulary"),
        abbreviations=upstream("abbreviations"),
    output:
        cached("vocabulary"),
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
        "{params.python} {params.scripts}/shared/vocabulary.py --counts {input.counts:q} "
        "--wordnet {input.wordnet:q} --collocations {input.collocations:q} "
        "--abbreviations {input.abbreviations:q} "
        "--out {output:q} {params.settings} 2> {log:q}"
