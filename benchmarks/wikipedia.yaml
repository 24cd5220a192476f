# The main benchmark, on 20 million words of English Wikipedia: Ferret's Tables 1 and 3,
# and what each step of `best` adds.
corpus: [../shared/data/wikipedia]
output: results/wikipedia
contexts: {min: 20, max: 10, sampling: greedy}
encoder: {precision: float32}
thesaurus:
  variants:
    no-rerank: {method: best-vectors, whitening: {rerank: 0}}
    no-csls: {method: no-rerank, neighbours: {hubness: 0}}
    no-drop: {method: no-csls, whitening: {drop: 0}}
    no-iso: {method: no-drop, whitening: {iso_weight: 0}}
    no-whitening: {method: no-iso, whitening: {power: 0}}
    mpnet-avg:
      method: avg
      encoder:
        model: sentence-transformers/all-mpnet-base-v2
        revision: e8c3b32edf5434bc2275fc9bab85f82640a19130
        keep_layers: [4, 5, 6, 7, 8, 9]  # so that it shares the encoding of `best`
        storage: float16
    bert-whitened: {method: whitened, neighbours: {hubness: 10}}
  methods: [avg, pca, iso, gen-agg, agg-gen-all, agg-gen-agg, fasttext, combsum,
            mpnet-avg, no-whitening, no-iso, no-drop, no-csls, no-rerank, best-vectors, best,
            bert-whitened]
  fusion: {of: [agg-gen-agg, fasttext]}  # as Ferret fuses
  antonyms: none  # WordNet is the gold, so nothing may be looked up in it
  relations: {lexicon: none}
  tables:
    table1: [avg, pca, iso, gen-agg, agg-gen-all, agg-gen-agg, fasttext]
    table3: ["agg-gen-agg:high", "agg-gen-agg:low", "fasttext:high", "fasttext:low", combsum]
    ablation: [avg, mpnet-avg, no-whitening, no-iso, no-drop, no-csls, no-rerank, best-vectors,
               best, bert-whitened]
