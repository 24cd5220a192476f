# The thesaurus branch: from token vectors to each word's neighbours.


rule thesaurus:
    """A thesaurus of the corpus by each method, with its scores."""
    input:
        target("thesaurus"),
    localrule: True


rule selection:
    """The token vectors that stand for each word."""
    input:
        contexts=upstream("contexts"),
        tokens=upstream("tokens", "encode"),
    output:
        cached("selection"),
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
        "{params.python} {params.scripts}/thesaurus/selection.py --contexts {input.contexts:q} "
        "--tokens {input.tokens:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule vectors:
    """One vector a word, from its token vectors."""
    input:
        contexts=upstream("contexts", "contexts", "isolate", "synonym_groups"),
        tokens=upstream("tokens", "encode"),
        selection=upstream("selection"),
        fallback=upstream("fallback", "vectors"),
    output:
        cached("vectors"),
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
        "{params.python} {params.scripts}/thesaurus/vectors.py --contexts {input.contexts:q} "
        "--tokens {input.tokens:q} --selection {input.selection:q} --fallback {input.fallback:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule whiten:
    """One vector a word, whitened by within-word variance."""
    input:
        contexts=upstream("contexts"),
        tokens=upstream("tokens", "encode"),
        alone=upstream("alone", "vectors"),
        selection=upstream("selection"),
    output:
        cached("whiten"),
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
        "{params.python} {params.scripts}/thesaurus/whiten.py --contexts {input.contexts:q} "
        "--tokens {input.tokens:q} --alone {input.alone:q} --selection {input.selection:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule train_fasttext:
    """Static vectors from the corpus."""
    input:
        counts=upstream("counts", "count"),
        vocabulary=upstream("vocabulary"),
    output:
        cached("train_fasttext"),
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
        "{params.python} {params.scripts}/thesaurus/train_fasttext.py --counts {input.counts:q} "
        "--vocabulary {input.vocabulary:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule load_vectors:
    """Static vectors from your file."""
    input:
        vocabulary=upstream("vocabulary"),
    output:
        cached("load_vectors"),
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
        "{params.python} {params.scripts}/thesaurus/load_vectors.py "
        "--vocabulary {input.vocabulary:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule retrofit:
    """Vectors moved towards your lexicon."""
    input:
        vectors=upstream(
            "vectors",
            "vectors",
            "whiten",
            "train_fasttext",
            "load_vectors",
            "retrofit",
        ),
    output:
        cached("retrofit"),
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
        "{params.python} {params.scripts}/thesaurus/retrofit.py --vectors {input.vectors:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule neighbours:
    """The nearest words to each word."""
    input:
        vectors=upstream(
            "vectors",
            "vectors",
            "whiten",
            "train_fasttext",
            "load_vectors",
            "retrofit",
        ),
    output:
        cached("neighbours"),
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
        "{params.python} {params.scripts}/thesaurus/neighbours.py --vectors {input.vectors:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule rerank:
    """Neighbours in a new order, by their closest uses."""
    input:
        vocabulary=upstream("vocabulary"),
        neighbours=upstream("neighbours"),
        uses=upstream("uses", "whiten"),
    output:
        cached("rerank"),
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
        "{params.python} {params.scripts}/thesaurus/rerank.py --vocabulary {input.vocabulary:q} "
        "--neighbours {input.neighbours:q} --uses {input.uses:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule fuse:
    """CombSum over several thesauri."""
    input:
        vocabulary=upstream("vocabulary"),
        thesauri=upstream("thesauri", "neighbours", "rerank", "relations", "fuse"),
    output:
        cached("fuse"),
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
        "{params.python} {params.scripts}/thesaurus/fuse.py --vocabulary {input.vocabulary:q} "
        "--thesauri {input.thesauri:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule word2vec:
    """Word vectors in word2vec's text format."""
    input:
        vectors=upstream(
            "vectors",
            "vectors",
            "whiten",
            "train_fasttext",
            "load_vectors",
            "retrofit",
        ),
    output:
        cached("word2vec"),
    log:
        LOG,
    benchmark:
        BENCHMARK
    localrule: True
    conda:
        ENV
    threads: job_threads
    resources:
        **RESOURCES,
    params:
        **PARAMS,
    shell:
        "{params.python} {params.scripts}/thesaurus/word2vec.py --vectors {input.vectors:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule gold:
    """Each word's known synonyms."""
    input:
        vocabulary=upstream("vocabulary"),
        wordnet=upstream("wordnet"),
    output:
        cached("gold"),
    log:
        LOG,
    benchmark:
        BENCHMARK
    localrule: True
    conda:
        ENV
    threads: job_threads
    resources:
        **RESOURCES,
    params:
        **PARAMS,
    shell:
        "{params.python} {params.scripts}/thesaurus/gold.py --vocabulary {input.vocabulary:q} "
        "--wordnet {input.wordnet:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule score:
    """The thesauri's scores, paired tests and tables."""
    input:
        vocabulary=upstream("vocabulary"),
        gold=upstream("gold"),
        thesauri=upstream("thesauri", "neighbours", "rerank", "relations", "fuse"),
    output:
        report(cached("score"), patterns=["{name,scores}.tsv"], category="Thesaurus"),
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
        "{params.python} {params.scripts}/thesaurus/score.py --vocabulary {input.vocabulary:q} "
        "--gold {input.gold:q} --thesauri {input.thesauri:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule words:
    """Each word's forms and examples, and the words left out."""
    input:
        vocabulary=upstream("vocabulary"),
        contexts=upstream("contexts"),
        gold=upstream("gold"),
        wordnet=upstream("wordnet"),
    output:
        report(cached("words"), patterns=["{name,left-out}.tsv"], category="Thesaurus"),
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
        "{params.python} {params.scripts}/thesaurus/words.py --vocabulary {input.vocabulary:q} "
        "--contexts {input.contexts:q} --gold {input.gold:q} --wordnet {input.wordnet:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule publish_thesaurus:
    """The folder thesaurus/, whole or not at all."""
    input:
        parts=upstream(
            "parts",
            "neighbours",
            "rerank",
            "relations",
            "fuse",
            "train_relations",
            "word2vec",
            "score",
            "words",
        ),
        models=upstream("models", "model"),
    output:
        stamp("thesaurus"),
    log:
        LOG,
    localrule: True
    conda:
        ENV
    params:
        **PARAMS,
    shell:
        "{params.python} {params.scripts}/shared/publish.py --parts {input.parts:q} "
        "--models {input.models:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


include: "thesaurus_relations.smk"


PUBLISHED["thesaurus"] = [
    "*/neighbours.parquet",
    "*/relations.parquet",
    "*/weights.safetensors",
    "*/vectors.txt",
    "*/meta.json",
    "tables/*.tsv",
    "tables/*.tex",
    "words.parquet",
    "left-out.tsv",
    "scores.tsv",
    "scores.parquet",
    "comparisons.parquet",
    "by-frequency.parquet",
    "meta.json",
]
