# The change branch: from two periods to a ranking of the words that changed.

PERIODS = ("benchmark_period", "period", "plant", "halve")
MEASURES = (
    "distance",
    "control",
    "context_shift",
    "usage_distance",
    "sense_change",
    "ensemble",
)


rule change:
    """The words that changed most between two periods."""
    input:
        target("change"),
    localrule: True


rule unpack:
    """A benchmark's zip file, unpacked."""
    output:
        cached("unpack"),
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
        "{params.python} {params.scripts}/change/unpack.py "
        "--out {output:q} {params.settings} 2> {log:q}"


rule benchmark_period:
    """One period of a SemEval or DWUG benchmark."""
    input:
        unpacked=upstream("unpacked", "unpack"),
    output:
        cached("benchmark_period"),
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
        "{params.python} {params.scripts}/change/benchmark_period.py "
        "--unpacked {input.unpacked:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule period:
    """One period of a corpus."""
    input:
        sentences=upstream("sentences", "sentences", "tag"),
        counts=upstream("counts", "count"),
    output:
        cached("period"),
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
        "{params.python} {params.scripts}/change/period.py --sentences {input.sentences:q} "
        "--counts {input.counts:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule plant:
    """One half of a corpus, with changes planted in it."""
    input:
        whole=upstream("whole", "period"),
    output:
        cached("plant"),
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
        "{params.python} {params.scripts}/change/plant.py --whole {input.whole:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule halve:
    """The earlier or the later half of a dated corpus."""
    input:
        whole=upstream("whole", "period"),
    output:
        cached("halve"),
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
        "{params.python} {params.scripts}/change/halve.py "
        "--whole {input.whole:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule shuffle:
    """Control periods, dealt at random from the real ones."""
    input:
        periods=upstream("periods", *PERIODS),
    output:
        cached("shuffle"),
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
        "{params.python} {params.scripts}/change/shuffle.py --periods {input.periods:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule targets:
    """The listed words."""
    input:
        unpacked=upstream("unpacked", "unpack"),
        planted=upstream("planted", "plant"),
    output:
        cached("targets"),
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
        "{params.python} {params.scripts}/change/targets.py --unpacked {input.unpacked:q} "
        "--planted {input.planted:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule change_gold:
    """The known change of each word."""
    input:
        periods=upstream("periods", *PERIODS),
        unpacked=upstream("unpacked", "unpack"),
    output:
        cached("change_gold"),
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
        "{params.python} {params.scripts}/change/change_gold.py --periods {input.periods:q} "
        "--unpacked {input.unpacked:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule candidates:
    """The words to rank."""
    input:
        periods=upstream("periods", *PERIODS, "shuffle"),
        targets=upstream("targets"),
    output:
        cached("candidates"),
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
        "{params.python} {params.scripts}/change/candidates.py --periods {input.periods:q} "
        "--targets {input.targets:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule sgns:
    """Skip-gram vectors."""
    input:
        periods=upstream("periods", *PERIODS, "shuffle"),
        targets=upstream("targets"),
        start=upstream("start", "sgns"),
        inject=upstream("inject", "candidates"),
    output:
        cached("sgns"),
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
        "{params.python} {params.scripts}/change/sgns.py --periods {input.periods:q} "
        "--targets {input.targets:q} --start {input.start:q} --inject {input.inject:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule align:
    """Both periods' vectors in one space."""
    input:
        models=upstream("models", "sgns"),
    output:
        cached("align"),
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
        "{params.python} {params.scripts}/change/align.py --models {input.models:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule postprocess:
    """Aligned vectors after SOT, PCR or centring."""
    input:
        spaces=upstream("spaces", "align"),
    output:
        cached("postprocess"),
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
        "{params.python} {params.scripts}/change/postprocess.py --spaces {input.spaces:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule distance:
    """Each word's cosine distance between the periods."""
    input:
        spaces=upstream("spaces", "align", "postprocess"),
        candidates=upstream("candidates"),
    output:
        cached("distance"),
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
        "{params.python} {params.scripts}/change/distance.py --spaces {input.spaces:q} "
        "--candidates {input.candidates:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule control:
    """Each distance beside the shuffled periods', and a decision."""
    input:
        candidates=upstream("candidates"),
        distances=upstream("distances", "distance"),
        shuffled_candidates=upstream("shuffled_candidates", "candidates"),
        shuffled_distances=upstream("shuffled_distances", "distance"),
    output:
        cached("control"),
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
        "{params.python} {params.scripts}/change/control.py --candidates {input.candidates:q} "
        "--distances {input.distances:q} --shuffled-candidates {input.shuffled_candidates:q} "
        "--shuffled-distances {input.shuffled_distances:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule uses:
    """A sample of each word's uses in both periods."""
    input:
        periods=upstream("periods", *PERIODS),
        candidates=upstream("candidates"),
        screen=upstream("screen", *MEASURES),
    output:
        cached("uses"),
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
        "{params.python} {params.scripts}/change/uses.py --periods {input.periods:q} "
        "--candidates {input.candidates:q} --screen {input.screen:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule usage_distance:
    """The distance between the periods' token vectors."""
    input:
        uses=upstream("uses"),
        tokens=upstream("tokens", "encode"),
    output:
        cached("usage_distance"),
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
        "{params.python} {params.scripts}/change/usage_distance.py --uses {input.uses:q} "
        "--tokens {input.tokens:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule context_shift:
    """How far each word's mean context moved."""
    input:
        periods=upstream("periods", *PERIODS),
        candidates=upstream("candidates"),
    output:
        cached("context_shift"),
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
        "{params.python} {params.scripts}/change/context_shift.py "
        "--periods {input.periods:q} --candidates {input.candidates:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule sense_change:
    """Each word's senses, and their shares in each period."""
    input:
        periods=upstream("periods", *PERIODS),
        uses=upstream("uses"),
        tokens=upstream("tokens", "encode_senses"),
        screen=upstream("screen", *MEASURES),
        rank=upstream("rank", *MEASURES),
    output:
        cached("sense_change"),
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
        "{params.python} {params.scripts}/change/sense_change.py "
        "--periods {input.periods:q} --uses {input.uses:q} --tokens {input.tokens:q} "
        "--screen {input.screen:q} --rank {input.rank:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule ensemble:
    """Several rankings as one."""
    input:
        members=upstream("members", *MEASURES),
    output:
        cached("ensemble"),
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
        "{params.python} {params.scripts}/change/ensemble.py --members {input.members:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule ranking:
    """A method's ranking and decisions."""
    input:
        measures=upstream("measures", *MEASURES),
        candidates=upstream("candidates"),
        aligned=upstream("aligned", "align"),
    output:
        cached("ranking"),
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
        "{params.python} {params.scripts}/change/ranking.py --measures {input.measures:q} "
        "--candidates {input.candidates:q} --aligned {input.aligned:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule describe:
    """Each word's neighbours and examples in both periods."""
    input:
        periods=upstream("periods", *PERIODS),
        candidates=upstream("candidates"),
        uses=upstream("uses"),
        gold=upstream("gold", "change_gold"),
        rankings=upstream("rankings", "ranking"),
        spaces=upstream("spaces", "align"),
    output:
        cached("describe"),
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
        "{params.python} {params.scripts}/change/describe.py --periods {input.periods:q} "
        "--candidates {input.candidates:q} --uses {input.uses:q} --gold {input.gold:q} "
        "--rankings {input.rankings:q} --spaces {input.spaces:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule score_change:
    """The rankings' scores, and the sweeps' table and plots."""
    input:
        candidates=upstream("candidates"),
        gold=upstream("gold", "change_gold"),
        rankings=upstream("rankings", "ranking"),
    output:
        report(
            cached("score_change"), patterns=["{name,scores}.tsv"], category="Change"
        ),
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
        "{params.python} {params.scripts}/change/score_change.py "
        "--candidates {input.candidates:q} --gold {input.gold:q} --rankings {input.rankings:q} "
        "--out {output:q} {params.settings} 2> {log:q}"


rule publish_change:
    """The folder change/, whole or not at all."""
    input:
        parts=upstream("parts", "ranking", "describe", "score_change"),
        models=upstream("models", "model"),
    output:
        stamp("change"),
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


PUBLISHED["change"] = [
    "*/ranking.tsv",
    "*/changed.tsv",
    "*/measures.parquet",
    "*/senses.parquet",
    "*/sense-labels.parquet",
    "*/meta.json",
    "figures/*.svg",
    "words.parquet",
    "scores.tsv",
    "scores.parquet",
    "sweeps.tsv",
    "meta.json",
]
