# The main benchmark, on 20 million words of English Wikipedia: `best` and Ferret's methods.
corpus: [../shared/data/wikipedia]
output: results/wikipedia
contexts: {min: 20}  # the weights of `best` were trained without these nouns, but on rarer ones
thesaurus:
  methods: [avg, pca, iso, gen-agg, agg-gen-all, agg-gen-agg, fasttext, combsum, with-fasttext,
            best-vectors, best]
  variants:
    with-fasttext: {method: combsum, of: [agg-gen-agg, fasttext]}  # as Ferret fuses
  antonyms: none  # WordNet is the gold, so nothing may be looked up in it
  relations: {lexicon: none}
  tables:
    table1: [avg, pca, iso, gen-agg, agg-gen-all, agg-gen-agg, fasttext]
    table3: ["agg-gen-agg:high", "agg-gen-agg:low", "fasttext:high", "fasttext:low", with-fasttext]
