# What int8 and greedy sampling cost in accuracy, on the main benchmark's words.
corpus: [../shared/data/wikipedia]
output: results/shortcuts
contexts: {min: 20, max: 10, sampling: greedy}
encoder: {precision: float32}
thesaurus:
  baseline: int8
  variants:
    int8: {method: avg, encoder: {precision: int8}}
    independent: {method: int8, contexts: {sampling: independent}}
    best-int8: {method: best, encoder: {precision: int8}}
  methods: [avg, int8, independent, best, best-int8]
  antonyms: none
  relations: {lexicon: none}
