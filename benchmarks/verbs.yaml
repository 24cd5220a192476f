# `best`, unchanged, on the 600 commonest verbs.
corpus: [../shared/data/wikipedia]
output: results/verbs
vocabulary: {pos: [verb], size: 600}
contexts: {min: 20, max: 10}
thesaurus: {methods: [avg, best]}
