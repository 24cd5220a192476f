# The stages that all branches share: from files to token vectors.


rule read:
    """The corpus's files as sentences."""
    output:
        cached("read"),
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
        "{params.python} {params.scripts}/shared/read.py "
        "--out {output:q} {params.settings} 2> {log:q}"


rule sentences:
    """The sentences in order of their hashes, without duplicates."""
    input:
        read=upstream("read"),
    output:
        cached("sentences"),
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
        "{params.python} {params.scripts}/shared/sentences.py --read {input.read:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule tag:
    """Lemmas and parts of speech from spaCy."""
    input:
        sentences=upstream("sentences"),
    output:
        cached("tag"),
    log:
        LOG,
    benchmark:
        BENCHMARK
    conda:
        TAGGER_ENV
    threads: job_threads
    resources:
        **RESOURCES,
    params:
        **PARAMS,
    shell:
        "{params.python} {params.scripts}/shared/tag.py --sentences {input.sentences:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule parse:
    """Dependency parses from spaCy."""
    input:
        sentences=upstream("sentences", "sentences", "tag", "instances"),
    output:
        cached("parse"),
    log:
        LOG,
    benchmark:
        BENCHMARK
    conda:
        TAGGER_ENV
    threads: job_threads
    resources:
        **RESOURCES,
    params:
        **PARAMS,
    shell:
        "{params.python} {params.scripts}/shared/parse.py --sentences {input.sentences:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule wordnet:
    """WordNet 3.0 as tables."""
    output:
        cached("wordnet"),
    log:
        LOG,
    benchmark:
        BENCHMARK
    localrule: True  # it may download, and compute nodes may have no network
    conda:
        ENV
    threads: job_threads
    resources:
        **RESOURCES,
    params:
        **PARAMS,
    shell:
        "{params.python} {params.scripts}/shared/wordnet.py "
        "--out {output:q} {params.settings} 2> {log:q}"


rule index:
    """Where the vocabulary's words occur."""
    input:
        counts=upstream("counts", "count"),
        vocabulary=upstream("vocabulary"),
    output:
        cached("index"),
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
        "{params.python} {params.scripts}/shared/index.py --counts {input.counts:q} "
        "--vocabulary {input.vocabulary:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule contexts:
    """A sample of sentences for each word."""
    input:
        sentences=upstream("sentences", "sentences", "tag"),
        vocabulary=upstream("vocabulary"),
        index=upstream("index"),
    output:
        cached("contexts"),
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
        "{params.python} {params.scripts}/shared/contexts.py --sentences {input.sentences:q} "
        "--vocabulary {input.vocabulary:q} --index {input.index:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule isolate:
    """Each word as a sentence of its own."""
    input:
        vocabulary=upstream("vocabulary"),
    output:
        cached("isolate"),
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
        "{params.python} {params.scripts}/shared/isolate.py --vocabulary {input.vocabulary:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule model:
    """A model's files, at a recorded revision."""
    output:
        cached("model"),
    log:
        LOG,
    benchmark:
        BENCHMARK
    localrule: True  # it may download, and compute nodes may have no network
    conda:
        ENV
    threads: job_threads
    resources:
        **RESOURCES,
    params:
        **PARAMS,
    shell:
        "{params.python} {params.scripts}/shared/model.py "
        "--out {output:q} {params.settings} 2> {log:q}"


rule estimate:
    """The tokens to encode and the disk needed."""
    input:
        contexts=upstream("contexts", "contexts", "uses"),
        model=upstream("model"),
    output:
        cached("estimate"),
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
        "{params.python} {params.scripts}/shared/estimate.py --contexts {input.contexts:q} "
        "--model {input.model:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule encode:
    """Token vectors."""
    input:
        contexts=upstream(
            "contexts",
            "contexts",
            "isolate",
            "synonym_groups",
            "tagged_uses",
            "uses",
            "oracle",
            "probes",
        ),
        model=upstream("model"),
        estimate=upstream("estimate"),
    output:
        cached("encode"),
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
        "{params.python} {params.scripts}/shared/encode.py --contexts {input.contexts:q} "
        "--model {input.model:q} --estimate {input.estimate:q} "
        "--out {output:q} {params.settings} 2> {log:q}"
