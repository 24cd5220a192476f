# `best`, unchanged, on the 400 commonest verbs.
corpus: [../shared/data/wikipedia]
output: results/verbs
vocabulary: {pos: [verb], size: 400}
contexts: {min: 20, max: 10}
thesaurus: {methods: [avg, best]}
