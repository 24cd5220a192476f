# The main benchmark: the poster's Tables 1 and 3 on 20 million words of English Wikipedia.
corpus: [../shared/data/wikipedia]
output: results/wikipedia
contexts: {min: 20, max: 10}
thesaurus:
  methods: [avg, pca, iso, gen-agg, agg-gen-all, agg-gen-agg, fasttext, combsum]
  tables:
    table1: [avg, pca, iso, gen-agg, agg-gen-all, agg-gen-agg, fasttext]
    table3: ["agg-gen-agg:high", "agg-gen-agg:low", "fasttext:high", "fasttext:low", combsum]
