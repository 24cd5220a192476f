# `best`, unchanged, on the 1,000 commonest verbs.
corpus: [../shared/data/wikipedia]
output: results/verbs
vocabulary: {pos: [verb], size: 1000}
contexts: {min: 20, max: 10}
thesaurus: {methods: [avg, best]}
