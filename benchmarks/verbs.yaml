# `best`, unchanged, on the 800 commonest verbs.
corpus: [../shared/data/wikipedia]
output: results/verbs
vocabulary: {pos: [verb], size: 800}
contexts: {min: 20, max: 10}
thesaurus: {methods: [avg, best]}
